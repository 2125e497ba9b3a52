"""Keeping users' words text in a spreadsheet, in LaTeX and in Markdown."""

import re

_NEGATIVE = re.compile(r"-\d+(\.\d+)?")
_LATEX = str.maketrans(
    {
        **{character: f"\\{character}" for character in "&%$#_{}"},
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        # The default font has other glyphs in the places of these.
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "`": r"\textasciigrave{}",
        # At the start of a row, these would belong to the \\ before.
        "[": "{[}",
        "*": "{*}",
        # pdfLaTeX stops at these, which Goldsmith itself writes.
        "Δ": r"$\Delta$",
        "−": "$-$",
        "≈": r"$\approx$",
        "≥": r"$\geq$",
        "≤": r"$\leq$",
    }
)


def for_spreadsheet(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running the cell as a formula."""
    text = _one_line(text)
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) and not _NEGATIVE.fullmatch(text) else text


def for_latex(text: str) -> str:
    return re.sub("-(?=-)", "-{}", _one_line(text).translate(_LATEX))


def for_markdown(text: str) -> str:
    return re.sub(r"[\\`*_\[\]|~$&]", r"\\\g<0>", _one_line(text)).replace("<", "&lt;").replace(">", "&gt;")


def _one_line(text: str) -> str:
    return " ".join(re.sub(r"[\x00-\x1f\x7f]", " ", text).split())
