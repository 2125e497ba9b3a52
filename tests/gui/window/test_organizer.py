"""The organizer's main job, on real results."""

from PySide6.QtWidgets import QApplication

from goldsmith.gui.state.selection import Show
from support import CONFORMANCE, needs_shared

WRONG = "verdicts.IGNORED.wrong"


@needs_shared
def test_from_a_folder_to_an_error_a_comparison_a_plot_and_a_latex_table(user):
    user.drop(CONFORMANCE / "entity-linking")
    user.wait_until_open()

    cell = user.click_cell("WAT", WRONG, "KORE50")
    user.show_tab("Cases")
    cases = user.page.panels.cases
    user.click_row(cases.table, 2)
    _, before, mention, after, gold, system, _ = cases.all_cells()[2]
    assert len(cases.rows) == cell.value and gold != system
    assert user.selection.document.text_of(user.selection.mention) == mention
    assert before in user.selection.document.text and after in user.selection.document.text

    user.press("Q", "P")
    user.pick("Baseline")
    user.choose("show_differences")
    assert (user.selection.compared_run.name, user.selection.show) == ("Baseline", Show.DIFFERENCES)
    user.show_tab("Significance")
    user.qtbot.waitUntil(lambda: user.page.panels.significance.is_current, timeout=20_000)
    assert user.page.panels.significance.headline.text().startswith("WAT is better than Baseline on this gold.")

    user.show_tab("Plots")
    plots = user.page.panels.plots
    user.qtbot.waitUntil(lambda: plots.is_current, timeout=20_000)
    mark = next(each for each in plots.plot.marks if (each.run.name, each.project.name) == ("WAT", "Derczynski"))
    user.click(plots.chart.view.viewport(), plots.chart.view.frame.box(mark).center().toPoint())
    assert (user.project.name, user.selection.run.name) == ("Derczynski", "WAT")

    user.show_tab("Scores")
    user.press("Ctrl+Shift+L")
    latex, f1 = QApplication.clipboard().text(), user.scores("IGNORED.mention_types.all.f1")
    assert "\\begin{tabular}" in latex
    assert f"\\textbf{{{f1['SpEL (large)']}}}" in latex and f1["WAT"] in latex
