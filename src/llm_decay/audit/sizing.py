"""`llm-decay power`: what would decide each claim, by each run that has its experiment."""

import textwrap
from collections.abc import Iterator, Sequence

from llm_decay.audit.claims import Claim, Number
from llm_decay.audit.evidence import PublishedRun
from llm_decay.audit.power import described, sizes_of
from llm_decay.audit.verdicts import Outcome, run_outcomes
from llm_decay.audit.wording import number
from llm_decay.audit.worlds import Worlds
from llm_decay.stats.power import POWER

_METHOD = f"""\
Each size gives an {POWER:.0%} chance of a verdict other than `inconclusive`. It allows for a small run's spread being
too low, and for Holm's correction of a headline. Core-hours are the whole run's, with all its arms, scaled to that
size. docs/claims.md has the method."""
_SMOKE = "This is a smoke run, so its spread may be nothing like that of a real one."


def describe_power(wanted: list[Claim], claims: list[Claim], runs: Sequence[PublishedRun], worlds: Worlds) -> str:
    """`claims` are all of the study's, among which Holm's correction finds the headlines."""
    outcomes = [one for run in runs for one in run_outcomes(wanted, run, worlds, despite_smoke=True)]
    lines = [_SMOKE, ""] if any(part.is_smoke for run in runs for part in run.manifest.parts) else []
    for claim in wanted:
        sized = [one for one in outcomes if one.claim is claim and not one.absent and not isinstance(one.test, Number)]
        if sized:
            lines += [claim.id, *(line for one in sized for line in _lines(one, claims)), ""]
        elif claim.rerun or claim.untested:
            needs = (claim.rerun and claim.rerun.needs) or (claim.untested and claim.untested.needs) or "A pilot."
            lines += [claim.id, _wrapped(f"No run here has this experiment. It would take: {needs}"), ""]
        elif len(wanted) == 1:
            has_units = not isinstance(claim.reanalysis, Number | None)
            why = "is tested on the authors' data alone" if has_units else "has no test that more units could decide"
            lines += [f"{claim.id} {why}.", ""]
    return "\n".join([*lines, _METHOD])


def _lines(one: Outcome, claims: list[Claim]) -> Iterator[str]:
    assert one.run
    if not (one.has_spread and one.found and one.test):
        yield _wrapped(f"{one.run.manifest.run} cannot size a run. {one.verdict()[1]} It would take: {one.would_take}")
        return
    test, found = one.test.columns(), one.found
    yield (
        f"  {one.run.manifest.run} has n = {found.n} ({test['unit']}): {number(found.value)}, with a standard error of "
        f"{number(found.se)}. The smallest effect is {number(test['smallest_effect'])}."
    )
    for truth, size in sizes_of(one.claim, one.run, found, claims).items():
        yield f"    {truth + ':':32}{described(size)}"


def _wrapped(text: str) -> str:
    return textwrap.fill(text, 120, initial_indent="  ", subsequent_indent="    ")
