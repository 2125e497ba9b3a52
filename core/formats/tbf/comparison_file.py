"""Reading the TAC KBP scorer's comparison file back into the two TBF files that it shows."""

from pathlib import Path

from ...io.text_files import content, read_lines
from ...model import InputError
from ...model.spans import merged
from ...text.wording import quote
from .reading import BEGIN, END

_SIDE_FIELDS = 5


def split_comparison(path: Path, has_tables: bool) -> tuple[str, bool, bytes, bytes]:
    """The system's name, whether units are tokens, the gold and the system. Types are in canonical spelling."""
    rows = list(map(content, read_lines(path)))
    in_tokens = has_tables and not _lists_characters(rows)
    sides: dict[str, list[str]] = {"gold": [], "system": []}
    name, document_id = "system", ""
    for number, line in enumerate(rows, 1):
        fields = line.split("\t")
        if line.startswith((BEGIN, END)):
            document_id = line.removeprefix(BEGIN).strip()
            for lines in sides.values():
                lines.append(line.strip())
        elif fields[0] == "@coref" and len(fields) == 3 and fields[1] in sides:
            members = ",".join(member.partition(":")[0] for member in fields[2].split(","))
            sides[fields[1]].append(f"@Coreference\tC{number}\t{members}")
        elif line.strip():
            bar = 2 if fields[1:3] == ["-", "|"] else 1 + _SIDE_FIELDS
            gold, system = fields[1:bar], fields[bar + 1 : -1]
            if fields[bar : bar + 1] != ["|"] or (system != ["-"] and len(system) != _SIDE_FIELDS):
                raise InputError("bad-line", f"{quote(line)} is not a row of a comparison file", path, number)
            name = fields[0]
            for side, (mention_id, *rest) in (("gold", gold), ("system", system)):
                if rest:
                    units, kind, realis, text = rest
                    columns = (side, document_id, mention_id, _span(units, in_tokens), text, kind, realis or "-")
                    sides[side].append("\t".join(columns))
    if not sides["gold"]:
        raise InputError("empty-file", f"there is no {BEGIN} line", path, 1)
    gold_data, system_data = ("".join(f"{line}\n" for line in lines).encode() for lines in sides.values())
    return name, in_tokens, gold_data, system_data


def _lists_characters(rows: list[str]) -> bool:
    """A mention has about as many characters as its text, and far fewer tokens."""
    gold = [
        (fields[2].split(","), fields[5]) for row in rows if len(fields := row.split("\t")) > 7 and fields[6] == "|"
    ]
    return 2 * sum(units[0].isdecimal() and len(units) > 2 * len(text.split()) for units, text in gold) > len(gold)


def _span(units: str, in_tokens: bool) -> str:
    listed = units.split(",")
    if in_tokens or not all(unit.isdecimal() and len(unit) < 19 for unit in listed):
        return units
    return ";".join(f"{start},{end}" for start, end in merged(tuple((int(unit), int(unit) + 1) for unit in listed)))
