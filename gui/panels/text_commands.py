"""Binds the text's commands, and keeps their ticks and the user's choice of view."""

from functools import partial
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QGuiApplication

from ...core.model import Corpus, Fragment, InputError
from ...core.project import Project
from ...core.text.names import file_name
from ..canvas.emphasis import Emphasis
from ..canvas.focusing import focus_span
from ..canvas.options import Part, ViewOptions
from ..canvas.stepping import Stepper
from ..commands.registry import CommandRegistry
from ..commands.view_table import VIEW_COMMANDS
from ..dialogs.messages import choose_file_to_save, tell
from ..state.selection import Focus
from ..state.settings import settings
from .text_types import TypeChooser

if TYPE_CHECKING:
    from .text import TextPanel

_ZOOMS = (0.6, 0.7, 0.8, 0.9, 1.0, 1.1, 1.25, 1.5, 1.75, 2.0, 2.5, 3.0)
_MANY_DOCUMENTS, _SENTENCE_LENGTH = 10, 250
_PICTURES = {".png": "PNG picture", ".svg": "SVG drawing", ".pdf": "PDF document"}


def _are_sentences(gold: Corpus) -> bool:
    lengths = [len(document.text) for document in gold.documents if document.text]
    return len(lengths) >= _MANY_DOCUMENTS and median(lengths) < _SENTENCE_LENGTH


def _setting(name: str, project: Project) -> str:
    """Golds of single sentences have their own choice of scrolling, and golds without systems their own view."""
    if name == "continuous" and _are_sentences(project.gold):
        return "text/continuous_sentences"
    return "text/labels_alone" if name == "labels" and not project.system_paths else f"text/{name}"


def remembered_options(project: Project) -> ViewOptions:
    """Hidden layers and types are not kept: a gold opened later would seem to lack them."""
    stored = settings()
    zoom = next((zoom for zoom in _ZOOMS if str(zoom) == stored.value("text/zoom")), 1.0)
    usual = {"labels": not project.system_paths, "continuous": _are_sentences(project.gold), "by_sentence": False}
    chosen: dict[str, Any] = {
        name: stored.value(_setting(name, project), str(each)) == "True" for name, each in usual.items()
    }
    return ViewOptions(zoom=zoom, **chosen)


class TextCommands(QObject):
    def __init__(self, panel: "TextPanel", actions: CommandRegistry) -> None:
        super().__init__(panel)
        self._panel, self._canvas, self._actions = panel, panel.canvas, actions
        self._selection = panel.canvas.selection
        stepper = Stepper(self._canvas)
        handlers = {
            "overlay": partial(self._change, labels=False),
            "labels": partial(self._change, labels=True),
            "colour_by_verdict": partial(self._change, by_type=False, shares=None),
            "colour_by_type": partial(self._change, by_type=True, shares=None),
            "colour_by_share": lambda: self._change(shares=panel.shares),
            "continuous": lambda: self._change(continuous=not self._options.continuous),
            "by_sentence": lambda: self._change(by_sentence=not self._options.by_sentence),
            **{f"layer_{layer}": partial(self._toggle_layer, layer) for layer in Part},
            "choose_types": self.choose_types,
            "zoom_in": partial(self.zoom, 1),
            "zoom_out": partial(self.zoom, -1),
            "zoom_reset": partial(self._change, zoom=1.0),
            "next_mention": partial(stepper.to_mention, True),
            "previous_mention": partial(stepper.to_mention, False),
            "next_link": stepper.to_link,
            "other_end": stepper.to_other_end,
            "second_range": self._start_second_range,
            "copy": self._copy,
            "find": self._find,
            "find_next": partial(panel.search.step, True),
            "find_previous": partial(panel.search.step, False),
            "export_view": self._export,
        }
        for command in VIEW_COMMANDS:
            panel.addAction(actions.bind(command.name, handlers[command.name]))
        self._selection.focus_changed.connect(self.refresh)

    @property
    def _options(self) -> ViewOptions:
        return self._canvas.sheet.options

    def refresh(self) -> None:
        actions, options, selection = self._actions, self._options, self._selection
        actions["labels" if options.labels else "overlay"].setChecked(True)
        colouring = (
            "type" if not selection.run else "share" if options.shares else "type" if options.by_type else "verdict"
        )
        actions[f"colour_by_{colouring}"].setChecked(True)
        actions["continuous"].setChecked(options.continuous)
        actions["by_sentence"].setChecked(options.by_sentence)
        for layer in Part:
            actions[f"layer_{layer}"].setChecked(options.shows(layer))
        focus, document = selection.focus, selection.document
        is_linked = focus.link is not None or (
            focus.gold is not None and any(focus.gold in link.members for link in document.links)
        )
        no_text = "This document has no text" if not document.text else ""
        no_link = "" if is_linked else "Select a gold mention that has a relation, an argument or a cluster first"
        refusals = {
            "colour_by_verdict": "" if selection.run else "Add a system first",
            "colour_by_share": "" if len(selection.runs) > 1 and self._panel.shares else "This needs two systems",
            "copy": "Select some text or a mention first" if focus == Focus() else "",
            "export_view": no_text,
            "next_link": no_link,
            "other_end": no_link,
            "second_range": no_text or ("Select a gold mention first" if focus.gold is None else ""),
            "zoom_in": "The text is at its largest" if options.zoom == _ZOOMS[-1] else "",
            "zoom_out": "The text is at its smallest" if options.zoom == _ZOOMS[0] else "",
        }
        for name, refusal in refusals.items():
            actions.allow(name, refusal)

    def _change(self, **changes: Any) -> None:
        self._canvas.set_options(replace(self._options, **changes))
        for name in {"labels", "continuous", "by_sentence", "zoom"} & set(changes):
            settings().setValue(_setting(name, self._selection.project), str(changes[name]))

    def zoom(self, steps: int) -> None:
        self._change(zoom=_ZOOMS[max(0, min(_ZOOMS.index(self._options.zoom) + steps, len(_ZOOMS) - 1))])

    def _toggle_layer(self, layer: Part) -> None:
        self._change(hidden_layers=self._options.hidden_layers ^ {layer})

    def toggle_type(self, name: str) -> None:
        self._hide_types(self._options.hidden_types ^ {name})

    def _hide_types(self, names: frozenset[str]) -> None:
        self._change(hidden_types=names)

    def choose_types(self) -> None:
        chooser = TypeChooser(self._canvas.sheet, self._panel)
        chooser.changed.connect(self._hide_types)
        chooser.open()

    def _start_second_range(self) -> None:
        self._canvas.keys.keeps_focus = True
        self._canvas.setFocus()
        self._canvas.viewport().update()

    def _selected_text(self) -> str:
        selection = self._selection
        if selection.document.text is None:
            return selection.case.mention.text if selection.case else ""
        span = (selection.extra_text,) if selection.extra_text else focus_span(selection)
        return " ".join(selection.document.text[start:end] for start, end in span)

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self._selected_text())

    def _find(self) -> None:
        box, chosen = self._panel.search_box, self._selected_text() if self._selection.focus.text else ""
        if chosen.isprintable() and 0 < len(chosen) <= 100 and not box.text():
            box.setText(chosen)
        box.setFocus(Qt.FocusReason.ShortcutFocusReason)
        box.selectAll()

    def _export(self) -> None:
        selection, part = self._selection, self._selection.focus.text
        what = "picture of the selected lines" if part else "picture of this document"
        dialog = choose_file_to_save(self._panel, [selection.project], what, _PICTURES, partial(self._draw, part))
        dialog.setDirectory(str(settings().value("text/export_folder") or Path.home()))
        dialog.selectFile(file_name(selection.document.id[:60]))

    def _draw(self, part: Fragment | None, target: Path) -> None:
        from ..canvas.render import export

        try:
            export(self._canvas.sheet, target, part, Emphasis(cluster=self._canvas.emphasis.cluster))
        except InputError as error:
            tell(self._panel, "The picture was not saved.", error)
        else:
            settings().setValue("text/export_folder", str(target.parent))
