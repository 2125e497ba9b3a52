"""What a tooltip says. Everything that comes from a file is escaped."""

from html import escape

from ...core.model import Mention
from ...core.model.spans import describe, overlap
from ...core.scoring import Case
from ...core.text.wording import plural, quote
from ..widgets.theme import GLYPHS
from .captions import one_line
from .hits import Hit
from .scene import Scene

_MOST_CASES = 4


def tooltip(hit: Hit) -> str:
    if hit.scene is None:
        return ""
    if hit.arc:
        ends = f"{quote(hit.arc.source.text)} → {quote(hit.arc.target.text)}"
        owner = "Gold" if hit.arc.is_gold or not hit.scene.run else hit.scene.run.name
        lines = "<br>".join(
            f"<nobr>{escape(line)}</nobr>"
            for line in (
                ends,
                hit.arc.explanation,
                hit.scene.project.format.note_on(hit.arc.link)[:200] if hit.arc.is_gold else "",
            )
            if line
        )
        return f"<qt><b>{escape(hit.arc.link.type)}</b> · {escape(owner)}<br>{lines}</qt>"
    if hit.badge:
        size = plural(len(hit.badge.cluster.members), "mention")
        return f"<qt><b>{escape(hit.badge.cluster.type)} {hit.badge.number}</b>: {size}<br>Click to fade all else</qt>"
    cases = list({id(mark.case): mark.case for mark in hit.marks if not mark.suggestion}.values())
    parts = [_case(hit.scene, case) for case in cases[:_MOST_CASES]]
    for suggestion in filter(None, (mark.suggestion for mark in hit.marks)):
        why = f"{suggestion.source} answers so." if suggestion.source else "These words are labelled so elsewhere."
        parts.append(f"Suggestion: {_mention(hit.scene, suggestion.mention)}<br>{_unbroken(why)}")
    if len(cases) > 1:
        parts.append(f"<i>{len(cases)} mentions here: click again for the next</i>")
    if (offset := hit.character) is not None:
        others = (
            m for m in hit.scene.document.others if isinstance(m, Mention) and overlap(m.span, ((offset, offset + 1),))
        )
        parts += filter(None, ["<br>".join(_unbroken(f"{m.layer}: {m.type or m.entity}") for m in others)])
    return f"<qt>{'<hr>'.join(parts)}</qt>" if parts else ""


def _case(scene: Scene, case: Case) -> str:
    lines = [f"<nobr><b>{escape(quote(scene.document.text_of(case.mention)))}</b> {describe(case.span[:6])}</nobr>"]
    if case.explanation:
        colour = scene.pens.theme.text(case.look).name()
        lines.append(f'<span style="color:{colour}">{GLYPHS[case.look]} {_unbroken(case.explanation)}</span>')
    lines += [escape(f"Warning: {line}") for line in (scene.check.with_links(case.gold)[:3] if case.gold else ())]
    if categories := scene.project.task.categories(case):
        lines.append(escape(" ".join(categories)))
    rows = [("Gold", _mention(scene, case.gold))] if case.gold else []
    if case.gold and case.gold.parent is not None and (parent := scene.document.mention(case.gold.parent)):
        rows.append(("Part of", escape(quote(scene.document.text_of(parent)))))
    for other in () if case.gold else [m for m in scene.document.mentions if overlap(m.span, case.span)][:_MOST_CASES]:
        rows.append(("Gold here", f"{escape(quote(scene.document.text_of(other)))} {_mention(scene, other)}"))
    if case.system and scene.run:
        words = quote(scene.document.text_of(case.system)) + " " if case.system.span != case.span else ""
        rows.append((scene.run.name, escape(words) + _mention(scene, case.system)))
    rows += [(name, _unbroken(said)) for name, said in scene.project.task.details(case)]
    muted = scene.pens.theme.muted
    cells = "".join(
        f'<tr><td style="color:{muted};white-space:pre">{escape(name)}  </td><td>{said}</td></tr>'
        for name, said in rows
    )
    return f"{'<br>'.join(lines)}<table>{cells}</table>"


def _mention(scene: Scene, mention: Mention) -> str:
    label = scene.project.label_of(mention)
    facts = [mention.entity, mention.name, scene.project.task.type_name(mention.type)]
    facts += [f"{name}: {value}" if value else name for name, value in mention.attributes]
    said = [
        _unbroken(fact[:200]) for fact in dict.fromkeys(facts) if fact and fact.strip("<>") not in (label, "Unknown")
    ]
    note = f"<br><i>{escape(mention.note[:500])}</i>" if mention.note else ""
    return "&nbsp;· ".join([f"<b>{_unbroken(label[:200])}</b>", *said]) + note


def _unbroken(text: str) -> str:
    """Qt wraps a tooltip to be narrow, even in the middle of a short phrase."""
    return f'<span style="white-space:pre">{escape(one_line(text))}</span>' if len(text) <= 60 else escape(text)
