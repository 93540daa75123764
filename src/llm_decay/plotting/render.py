"""Draws one figure from its table."""

import shutil
from importlib import import_module
from pathlib import Path

from matplotlib import style
from matplotlib.figure import Figure

from llm_decay.core.runs import Plot
from llm_decay.core.step import Step
from llm_decay.core.tables import read_table
from llm_decay.plotting.style import SETTINGS

SMOKE_NOTICE = "SMOKE RUN: it shows that the pipeline works, and is no evidence about the paper"


def plot(table: Path, settings: Plot, step: Step) -> None:
    """Write a figure as PNG and PDF, beside the CSV that it plots. `table` is that CSV or its folder."""
    source = table / f"{settings.table}.csv" if table.is_dir() else table
    with style.context(["default", SETTINGS]):
        figure = import_module(settings.module).draw(read_table(source))
        if settings.smoke:
            figure.suptitle(f"{figure.get_suptitle()}\n", fontsize=12, fontweight="bold")
            below_title = 1 - 0.3 / figure.get_figheight()
            figure.text(0.5, below_title, SMOKE_NOTICE, ha="center", va="top", color="#B22222", fontweight="bold")
        _fix_layout(figure)
        # No date and no version in the files, so that the same table gives the same bytes.
        figure.savefig(step.out / f"{settings.figure}.png", metadata={"Software": None})
        figure.savefig(
            step.out / f"{settings.figure}.pdf",
            metadata={"CreationDate": None, "Creator": None, "Producer": None},
        )
    shutil.copyfile(source, step.out / f"{settings.figure}.csv")


def _fix_layout(figure: Figure) -> None:
    """The layout solver's last digits can differ from run to run, and a PDF would record them."""
    if engine := figure.get_layout_engine():
        engine.execute(figure)
    # With any engine, even "none", each file would be drawn twice.
    figure.set_layout_engine(None)
    for axes in figure.axes:
        axes.set_position(tuple(round(edge, 4) for edge in axes.get_position().bounds))
