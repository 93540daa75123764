"""The losses behind the order of the digits."""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.arithmetic.analyse.summaries import GUESS_LOSS, halved, rows_of
from llm_decay.arithmetic.figures.drawing import finish
from llm_decay.arithmetic.figures.marks import level, run_lines, step_ticks
from llm_decay.arithmetic.figures.wording import STEP, arm_name, seeds_of
from llm_decay.arithmetic.run.hyperparameters import PLACES
from llm_decay.core.plurals import counted
from llm_decay.plotting.style import NO_OTHERS, Others, panels

# In nats: a little over an untrained model's loss.
_TOP = 2.9


def draw(table: pd.DataFrame, others: Others = NO_OTHERS) -> Figure:
    arms = sorted(set(table["arm"]), key=lambda arm: (arm.partition("-")[2], "padded" in arm, arm))
    learned = rows_of(others, "learned", table["arm"])
    runs = halved(table) if learned is None else learned[learned["criterion"] == "learned"]
    hundreds, tens, units = (runs.loc[runs["place"] == place, "learned"] for place in PLACES[1:])
    title = (
        f"The loss falls to half of a guess's on the hundreds in {hundreds.sum()} of {counted(len(hundreds), 'run')}, "
        f"on the tens in {tens.sum()} and on the units in {units.sum()}"
    )
    note = (
        f"Each line is one run ({seeds_of(table)}); none is averaged, so there are no intervals. The loss on a digit "
        f"is given the true earlier digits, and that of a guess is {GUESS_LOSS:.2f} nats. A padded prompt has three "
        "digits in each operand, and no plus signs."
    )
    note += " Spikes above the top are cut off." * bool((table["loss"] > _TOP).any())
    columns = min(2, len(arms))
    figure, grid = panels(title, note, -(-len(arms) // columns), columns, 1.65, sharex=True, sharey=True)
    for axes, arm in zip(grid.flat, arms, strict=False):
        for index, place in enumerate(PLACES[1:], start=1):
            run_lines(axes, table[(table["arm"] == arm) & (table["measure"] == place)], "loss", index, place)
        level(axes, GUESS_LOSS / 2, "half of a guess's loss")
        axes.set(title=arm_name(arm).replace("\n", " "), ylim=(-0.08, _TOP))
        step_ticks(axes, 5)
    for axes in grid[-1]:
        axes.set_xlabel(STEP)
    for axes in grid[:, 0]:
        axes.set_ylabel("Loss (nats)")
    for axes in grid.flat[len(arms) :]:
        axes.remove()
    return finish(figure)
