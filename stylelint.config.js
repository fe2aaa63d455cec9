// Styles may use only what the browsers in package.json have. A nicety that is newer goes in an @supports block.
const HARMLESS = ["text-size-adjust", "-webkit-tap-highlight-color", "accent-color"];

export default {
  plugins: ["stylelint-browser-compat"],
  reportDescriptionlessDisables: true,
  reportNeedlessDisables: true,
  rules: {
    "plugin/browser-compat": [
      true,
      { allow: { features: HARMLESS.map((name) => `properties.${name}`), prefix: true, partialImplementation: true } },
    ],
    // The plugin misses these.
    "declaration-property-value-disallowed-list": { "overflow-wrap": ["anywhere"] },
    "selector-pseudo-class-disallowed-list": ["popover-open"],
  },
};
