"""Any text as ASCII LaTeX that needs no package, in any font encoding."""

import re
import unicodedata

_SYMBOLS = {
    **{character: f"\\{character}" for character in "&%#_{}"},
    # Braces keep these from being read as an option of the `\\` that ends the row before.
    **{character: f"{{{character}}}" for character in "[]*"},
    **{character: f"${character}$" for character in "<>|"},
    **{character: f"\\texttt{{\\char{ord(character)}}}" for character in '"\\$^~'},
    "`": r"\`{}",
    "\N{EN DASH}": "{--}",
    "\N{EM DASH}": "{---}",
    "\N{MINUS SIGN}": "$-$",
    "\N{MULTIPLICATION SIGN}": r"$\times$",
    "\N{LEFT SINGLE QUOTATION MARK}": "{`}",
    "\N{RIGHT SINGLE QUOTATION MARK}": "{'}",
    "“": "{``}",
    "”": "{''}",
    "±": r"$\pm$",
    "·": r"$\cdot$",
    "≤": r"$\le$",
    "≥": r"$\ge$",
    "≈": r"$\approx$",
    "→": r"$\to$",
    "®": "(R)",
    "ß": r"{\ss}",
    **{
        letter: f"{{\\{name}}}"
        for letter, name in zip(
            "øØłŁæÆœŒ", ("o", "O", "l", "L", "ae", "AE", "oe", "OE"), strict=True
        )
    },
}
_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327",
        "`'^~=u.\"rHvc",
        strict=True,
    )
)
# TeX names only the Greek letters that look like no Latin one.
_GREEK = re.compile(
    "GREEK (SMALL) LETTER (ALPHA|BETA|EPSILON|ZETA|ETA|IOTA|KAPPA|MU|NU|RHO|TAU|CHI)"
    "|GREEK (SMALL|CAPITAL) LETTER (GAMMA|DELTA|THETA|LAMDA|XI|PI|SIGMA|UPSILON|PHI|PSI|OMEGA)"
)


def escape(text: str) -> str:
    line = unicodedata.normalize("NFC", " ".join(text.split()))
    apart = re.split(r"(?<=-)(?=-)|(?<=')(?=')|(?<=,)(?=,)", line)  # Pairs would be ligatures.
    return "{}".join("".join(map(_character, part)) for part in apart)


def _character(character: str) -> str:
    if character in _SYMBOLS:
        return _SYMBOLS[character]
    if " " <= character <= "~":
        return character
    if greek := _GREEK.fullmatch(unicodedata.name(character, "")):
        case, name = filter(None, greek.groups())
        name = name.lower().replace("lamda", "lambda")
        return f"$\\{name if case == 'SMALL' else name.capitalize()}$"
    parts = unicodedata.normalize("NFD", character)
    base, accent = parts[0], parts[1:]
    if accent in _ACCENTS and base.isascii() and base.isalpha():
        return f"\\{_ACCENTS[accent]}{{{base}}}"
    plain = unicodedata.normalize("NFKC", character)
    if plain != character:
        shifts = {"<super>": r"\textsuperscript", "<sub>": r"\textsubscript"}
        shift = shifts.get(unicodedata.decomposition(character).partition(" ")[0], "")
        return f"{shift}{{{''.join(map(_character, plain))}}}"
    # TeX's own fonts have no such glyph. Its code point loses nothing.
    return f"{{[U+{ord(character):04X}]}}"
