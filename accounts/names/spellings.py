"""Letters of Indian scripts that keyboards encode in more than one way, and that Unicode's normal forms keep apart.

The pairs are from the Unicode Standard's chapter 12, in its tables of what to use and not to use. Joiners are taken
out of a name before these apply.
"""

import re

_CHILLUS = dict(zip("ൺൻർൽൾൿൔൕൖ", "ണനരലളകമയഴ", strict=True))
_PAIRS = """
    0905 0946=0904, 0905 093E=0906, 0930 094D 0907=0908, 0909 0941=090A, 090F 0945=090D, 090F 0946=090E,
    090F 0947=0910, 0905 0949=0911, 0906 0945=0911, 0905 094A=0912, 0906 0946=0912, 0905 094B=0913, 0906 0947=0913,
    0905 094C=0914, 0906 0948=0914, 0905 0945=0972, 093E 0947=094B, 093E 0948=094C, 0931 094D=0930 094D,
    0985 09BE=0986, 098B 09C3=09E0, 09CE=09A4 09CD,
    0A05 0A3E=0A06, 0A72 0A3F=0A07, 0A72 0A40=0A08, 0A73 0A41=0A09, 0A73 0A42=0A0A, 0A72 0A47=0A0F, 0A05 0A48=0A10,
    0A73 0A4B=0A13, 0A05 0A4C=0A14,
    0A85 0ABE=0A86, 0A85 0AC5=0A8D, 0A85 0AC7=0A8F, 0A85 0AC8=0A90, 0A85 0AC9=0A91, 0A85 0ACB=0A93, 0A86 0AC7=0A93,
    0A85 0ACC=0A94, 0A86 0AC8=0A94,
    0B05 0B3E=0B06, 0B0F 0B57=0B10, 0B13 0B57=0B14,
    0B85 0BC2=0B86, 0BB8 0BCD 0BB0 0BC0=0BB6 0BCD 0BB0 0BC0,
    0C12 0C55=0C13, 0C12 0C4C=0C14, 0C3F 0C55=0C40, 0C46 0C55=0C47, 0C4A 0C55=0C4B,
    0C89 0CBE=0C8A, 0C92 0CCC=0C94, 0C8B 0CBE=0CE0,
    0D07 0D57=0D08, 0D09 0D57=0D0A, 0D0E 0D46=0D10, 0D12 0D3E=0D13, 0D12 0D57=0D14, 0D4C=0D57, 0D4D 0D4D=0D4D,
    0D85 0DCF=0D86, 0D85 0DD0=0D87, 0D85 0DD1=0D88, 0D8B 0DDF=0D8C, 0D91 0DCA=0D92, 0D91 0DD9=0D93, 0D94 0DDF=0D96
"""


def _text(codes: str) -> str:
    return "".join(chr(int(code, 16)) for code in codes.split())


_SAME = {chillu: f"{consonant}\u0d4d" for chillu, consonant in _CHILLUS.items()}
_SAME |= {_text(one): _text(other) for one, other in (pair.split("=") for pair in _PAIRS.split(","))}
_VARIANT = re.compile("|".join(sorted(_SAME, key=len, reverse=True)))


def unified(text: str) -> str:
    """Returns the text in one encoding. It makes two passes, because one replacement can lead to another."""
    for _ in range(2):
        text = _VARIANT.sub(lambda found: _SAME[found[0]], text)
    return text
