"""`llm-decay compare-profiles`, as a release check would use it."""

from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner

from llm_decay.cli import main
from llm_decay.core.profile import Measure, Record, Section


def profile(name, shift=0.0, better="higher", noise=1.0, work="same", size=3, units=16):
    """The items differ far more than the profiles do, so only a paired test can tell."""
    random = Random(name)
    values = {f"item{at}": 10.0 * at + shift + random.gauss(0, noise) for at in range(units)}
    level = sum(values.values()) / units if units else None
    found = Measure(
        table="Kept", name="all", better=better, values=values, estimate=level, low=None, high=None, n=units
    )
    section = Section(test="relays", method="", unit="", work=work, statuses={}, measures=[found], beside="")
    Path(name).write_text(Record(model=name, size=size, made_with={}, sections=[section]).model_dump_json())
    return name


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
