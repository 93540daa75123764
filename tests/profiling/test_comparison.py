"""`llm-decay compare-profiles`, as a release check would use it."""

from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner

from llm_decay.cli import main
from llm_decay.core.profile import Measure, Record, Section


def profile(name, shift=0.0, better="higher", noise=1.0, work="same", size=3, units=16, file=None):
    """The items differ far more than the profiles do, so only a paired test can tell."""
    random = Random(name)
    values = {f"item{at}": 10.0 * at + shift + random.gauss(0, noise) for at in range(units)}
    level = sum(values.values()) / units if units else None
    found = Measure(
        table="Kept", name="all", better=better, values=values, estimate=level, low=None, high=None, n=units
    )
    section = Section(test="relays", method="", unit="", work=work, statuses={}, measures=[found], beside="")
    Path(file or name).write_text(Record(model=name, size=size, made_with={}, sections=[section]).model_dump_json())
    return file or name


def compared(*files):
    return CliRunner().invoke(main, ["compare-profiles", *files])


@pytest.mark.parametrize(
    ("shift", "better", "status", "word"),
    [
        (0, "higher", 0, "not ruled out"),
        (-3, "higher", 1, "WORSE"),
        (3, "higher", 0, "better"),
        (3, "lower", 1, "WORSE"),
        (-3, None, 0, "changed"),
    ],
)
def test_only_a_clear_change_for_the_worse_fails(shift, better, status, word):
    result = compared(profile("a", better=better), profile("b", shift, better))
    assert (result.exit_code, word in result.output) == (status, True), result.output


def test_the_same_loss_on_every_item_fails_and_so_does_having_no_values():
    assert compared(profile("a", noise=0), profile("b", -5, noise=0)).exit_code == 1
    assert compared(profile("a"), profile("b", units=0)).exit_code == 1
    assert compared(profile("a"), "a").exit_code == 0


def test_what_cannot_be_compared_has_a_status_of_its_own():
    result = compared(profile("a"), profile("b", work="other", size=4))
    assert (result.exit_code, "Make both with --size 3" in result.output) == (2, True)
    Path("page.html").write_text("<html>")
    Path("later").write_text('{"format": 2}')
    assert [compared("a", other).exit_code for other in ("page.html", "later")] == [2, 2]
    assert "Upgrade" in compared("a", "later").output


def test_a_uniform_loss_on_eight_items_fails_among_twenty_measures():
    for name, value in {"a": 100.0, "b": 0.0}.items():
        record = Record.model_validate_json(Path(profile(name, units=8)).read_text())
        (found,) = measures = record.sections[0].measures
        measures += [found.model_copy(update={"name": str(number)}) for number in range(19)]
        found.values = dict.fromkeys(found.values, value)
        Path(name).write_text(record.model_dump_json())
    assert compared("a", "b").exit_code == 1


def test_checkpoints_are_put_in_the_order_of_their_steps_and_get_a_curve():
    shifts = {"checkpoint-1000": 0, "checkpoint-1500": -5, "checkpoint-500": 0}
    result = compared(*(profile(name, shift) for name, shift in shifts.items()), "--out=made")
    assert result.exit_code == 1
    assert "checkpoint-1000 is not clearly worse than checkpoint-500" in result.output
    assert "checkpoint-1500 is worse than checkpoint-500" in result.output
    heading, _, row = [line for line in Path("made/compare-profiles.md").read_text().splitlines() if line[:1] == "|"]
    assert heading == "| Measure | checkpoint-500 | checkpoint-1000 | checkpoint-1500 |"
    assert ["WORSE" in cell for cell in row.split("|")[2:5]] == [False, False, True]
    assert "data:image/png" in Path("made/compare-profiles.html").read_text()


def test_a_models_name_stays_text_and_equal_names_give_way_to_the_files():
    compared(profile("<img>|[a](b) @all", file="a"), profile("b"))
    assert "<img>" not in Path("compare-profiles.html").read_text()
    assert "| \\<img\\>\\|\\[a\\](b) \\@\u200ball | b |" in Path("compare-profiles.md").read_text()
    files = (profile("final", file=f"profile-{name}.json") for name in ("old", "new"))
    assert "new is not clearly worse than old" in compared(*files).output
