"""Text is UTF-8 unless the user names another encoding. Readers and writers see only UTF-8."""

import codecs
from pathlib import Path

from msgspec import Struct

from ..model import InputError
from ..text.wording import quote

UTF8 = "utf-8"
USUAL_ENCODINGS = {
    "cp1252": "Western European (Windows-1252)",
    "utf-16": "UTF-16 (“Unicode text”)",
    "iso8859-1": "Latin-1 (ISO 8859-1)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "mac-roman": "Mac Roman",
    "gb18030": "Simplified Chinese (GB 18030)",
    "big5": "Traditional Chinese (Big5)",
    "cp932": "Japanese (Shift JIS)",
    "cp949": "Korean (Windows-949)",
}
UNDECODABLE = ("not-utf8", "undecodable")
"""The codes of the errors that another encoding may mend."""


def encoding_named(name: str) -> str:
    """Raises LookupError. A BOM is kept in any case, so UTF-8 has one name."""
    "a".encode(name)  # Refuses codecs that are not for text.
    return codecs.lookup(name).name.removesuffix("-sig")


def lies_in(path: Path, place: Path) -> bool:
    """Whether the place is the file itself, or a folder or archive above it."""
    return path.resolve().is_relative_to(place.resolve())


class Encodings(Struct, frozen=True):
    usual: str = UTF8
    own: tuple[tuple[Path, str], ...] = ()
    """Of single files or folders. The last that applies counts."""

    def of(self, path: Path) -> str:
        return next((name for place, name in reversed(self.own) if lies_in(path, place)), self.usual)

    def to_utf8(self, stored: bytes, path: Path) -> bytes:
        name = self.of(path)
        return stored if name == UTF8 else decode(stored, path, name).encode(errors="surrogatepass")

    def as_stored(self, data: bytes, path: Path) -> bytes:
        try:
            return data if (name := self.of(path)) == UTF8 else data.decode().encode(name)
        except UnicodeEncodeError as error:
            character = quote(error.object[error.start])
            message = f"its encoding, {self.of(path)}, cannot hold {character}; Save as writes UTF-8"
            raise InputError("not-storable", message, path, error.object.count("\n", 0, error.start) + 1) from None


ALL_UTF8 = Encodings()


def decode(data: bytes, path: Path, name: str = UTF8) -> str:
    try:
        return data.decode(name)
    except UnicodeError as error:
        start = getattr(error, "start", 0)
        raise undecodable(path, name, f"byte 0x{data[start]:02x}", data.count(b"\n", 0, start) + 1) from None


def undecodable(path: Path, name: str, sign: str, line: int) -> InputError:
    advice = "name its encoding, as in --encoding cp1252 or --encoding utf-16"
    advice = advice if name == UTF8 else "name this file's own encoding with --encoding FILE=NAME"
    title = "UTF-8" if name == UTF8 else name
    return InputError(UNDECODABLE[name != UTF8], f"the text is not {title} ({sign}); {advice}", path, line)
