"""Builds the middle of the page, for texts or for statements, with the commands that work there."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut

from ..commands.accept import AcceptCommands
from ..commands.alternatives import AlternativeCommands
from ..commands.annotate_keys import AnnotateKeys
from ..commands.attributes import AttributeCommands
from ..commands.bulk import BulkCommands
from ..commands.context import CommandContext
from ..commands.entity_lookup import Lookup
from ..commands.label_pickers import LabelPickers
from ..commands.labelling import Labelling
from ..commands.labels import LabelCommands
from ..commands.link_stepping import LinkStepping
from ..commands.navigation import Navigation
from ..commands.relations import RelationCommands
from ..commands.spans import SpanCommands
from ..commands.statements import StatementCommands
from ..commands.suggestions import SuggestionCommands
from ..commands.text import TextEditCommands
from ..extensions.base import Extension
from ..panels.annotate.labels import LabelsPanel
from ..panels.documents import DocumentsPanel
from ..panels.inspector import Inspector
from ..panels.statements import StatementsPanel
from ..panels.text import TextPanel
from ..state.comparison import Comparison
from ..state.encoder import EncoderState
from ..state.suggestions import Suggestions


def text_panels(
    context: CommandContext,
    lookup: Lookup,
    extension: Extension,
    documents: DocumentsPanel,
    comparison: Comparison,
    encoder: EncoderState,
) -> tuple[TextPanel, Inspector, LabelsPanel | None]:
    """With the commands on mentions, which live for as long as their actions do."""
    selection, actions, run = context.selection, context.actions, context.actions.run_command
    suggestions = Suggestions(selection, encoder)
    text, pickers = (
        TextPanel(selection, actions, suggestions),
        LabelPickers(context, lookup, extension.shared_entities(context)),
    )
    text.shares = comparison.shares
    relations, spans, attributes = RelationCommands(context), SpanCommands(context), AttributeCommands(context)
    labels = LabelCommands(context, pickers, relations)
    labelling = Labelling(context, labels)
    SuggestionCommands(context, suggestions, text.canvas)
    keys = AnnotateKeys(selection, actions, labelling, text.canvas)
    label_panel = LabelsPanel(selection, actions, labelling, suggestions, text.canvas) if labelling.has_labels else None
    for view in filter(None, (documents.list, text.mention_list.table, label_panel and label_panel.list)):
        view.installEventFilter(keys)
    text.canvas.labels_at_once = lambda: labelling.sticky_label is not None
    text.canvas.text_selected.connect(labelling.apply_sticky)
    text.canvas.retarget_requested.connect(lambda key: run(relations.retarget, key))
    AlternativeCommands(context, pickers)
    TextEditCommands(context, text.canvas)
    LinkStepping(selection, actions)
    for commands in (AcceptCommands, BulkCommands, Navigation):
        commands(context)
    text.resize_requested.connect(lambda key, span: run(spans.resize, key, span))
    text.link_requested.connect(lambda source, target: run(relations.connect, source, target))
    text.edit_requested.connect(labels.edit_main_label)
    text.locate_texts_requested.connect(actions["change_files"].trigger)
    for key in ("Return", "Enter"):
        for view in (text.canvas, text.mention_list.table):
            shortcut = QShortcut(QKeySequence(key), view, context=Qt.ShortcutContext.WidgetShortcut)
            shortcut.activated.connect(labels.edit_main_label)
    inspector = extension.inspector(selection, actions)
    inspector.attribute_requested.connect(lambda name: run(attributes.change, name))
    inspector.suggestions = suggestions
    return text, inspector, label_panel


def statement_panels(context: CommandContext, extension: Extension) -> tuple[StatementsPanel, Inspector, None]:
    statements = extension.statements_panel(context.selection, context.actions)
    StatementCommands(context)
    Navigation(context, statements.listing)
    return statements, extension.statement_inspector(context.selection, context.actions, statements.listing), None
