"""Makes Qt's SVG look the same in other programs, while its words stay text."""

from xml.etree import ElementTree

import regex
from PySide6.QtGui import QFont, QFontInfo, QFontMetricsF

_SVG = "http://www.w3.org/2000/svg"
_NOT_XML = regex.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_RIGHT_TO_LEFT = regex.compile(r"[\p{bc=R}\p{bc=AL}]")
_RIGHT_TO_LEFT_MARK = "\u200f"


def portable(svg: bytes, font: QFont) -> bytes:
    root = ElementTree.fromstring(_NOT_XML.sub("\ufffd", svg.decode()))
    # Qt writes an alias such as "Sans Serif", which other programs do not know.
    family = f"'{QFontInfo(font).family()}', sans-serif"
    for element in root.iter():
        if "font-family" in element.attrib:
            element.set("font-family", family)
        if element.tag == f"{{{_SVG}}}text" and element.text:
            _pin(element, element.text, QFont(font))
    ElementTree.register_namespace("", _SVG)
    return ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)


def _pin(element: ElementTree.Element, text: str, font: QFont) -> None:
    """Fixes the width, so that the words stay under their marks where the font is missing."""
    font.setPixelSize(round(float(element.attrib["font-size"])))
    font.setBold(int(element.attrib["font-weight"]) > QFont.Weight.Normal.value)
    element.set("textLength", f"{QFontMetricsF(font).horizontalAdvance(text):.2f}")
    element.set("lengthAdjust", "spacingAndGlyphs")
    if _RIGHT_TO_LEFT.search(text):
        # Each element has one direction, which the spaces and stops at its ends must share.
        element.text = f"{_RIGHT_TO_LEFT_MARK}{text}{_RIGHT_TO_LEFT_MARK}"
