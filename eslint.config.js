// Scripts may use only what the browsers in package.json have. Safari 15 has all of ES2021.
import compat from "eslint-plugin-compat";
import es from "eslint-plugin-es-x";
import globals from "globals";

const message = "It is newer than the oldest browsers in package.json.";
// The plugins miss these, because they cannot tell what kind of object a method is called on.
const NEWER_METHODS = "at|showModal|showPopover|hidePopover|togglePopover|requestSubmit|checkVisibility|randomUUID";

export default [
  compat.configs["flat/recommended"],
  es.configs["flat/restrict-to-es2021"],
  {
    languageOptions: { globals: { ...globals.browser, htmx: "readonly" } },
    settings: { lintAllEsApis: true, "es-x": { aggressive: true } },
    rules: {
      "no-undef": "error",
      "no-unused-vars": "error",
      // These two would take `dataset.at` for the method.
      "es-x/no-array-prototype-at": "off",
      "es-x/no-string-prototype-at": "off",
      "no-restricted-syntax": [
        "error",
        { selector: `CallExpression[callee.property.name=/^(${NEWER_METHODS})$/]`, message },
      ],
      "no-restricted-globals": ["error", ...["reportError", "structuredClone"].map((name) => ({ name, message }))],
      "no-restricted-properties": ["error", { property: "submitter", message }],
    },
  },
];
