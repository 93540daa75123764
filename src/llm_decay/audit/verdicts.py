"""The table of verdicts: each test's estimate, held to its null and, for a headline, to Holm's correction."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from llm_decay.audit import format_1, nulls
from llm_decay.audit.changes import changes_of, why_absent
from llm_decay.audit.claims import Claim, Number, Test, headlines_of
from llm_decay.audit.contrasts import Absent, NotTested, check_columns, estimate
from llm_decay.audit.designs import Design
from llm_decay.audit.evidence import PublishedRun, with_derived
from llm_decay.audit.manifest import Check
from llm_decay.audit.power import needs_of
from llm_decay.audit.rule import ALPHA, NOT_TESTED, VERDICTS, has_width, holm_alphas, judge, level_of, p_of, verdict_of
from llm_decay.audit.worlds import HIGHEST_RATE, Worlds
from llm_decay.core.derived import Derived
from llm_decay.stats.effects import adjust
from llm_decay.stats.estimate import Estimate
from llm_decay.stats.survival import CensoredEstimate

__all__ = ["COLUMNS", "DIGITS", "NOT_TESTED", "VERDICTS", "all_verdicts", "run_verdicts", "verdict_of"]
COLUMNS = [*format_1.COLUMNS, "owner", "headline", "null", "null_pass_rate", "level", "items", "censored"]
# The audit adds these to a run's own.
CHANGES = ["published_verdict", "why_changed", "later_changes", "design_in", "unfinished"]
# Enough to read, and few enough that the table is the same on every processor.
DIGITS = 6
_PILOT = "A pilot of this experiment, from which `llm-decay power` can size a run."


@dataclass
class Outcome:
    """What one run makes of one claim."""

    claim: Claim
    check: Check
    test: Test | None
    run: PublishedRun | None = None
    found: Estimate | None = None
    # Set where something other than the interval withholds the verdict.
    reason: str | None = None
    needs: str | None = None
    absent: bool = False
    null_pass_rate: float = math.nan
    alpha: float = ALPHA
    p_holm: float = math.nan

    @property
    def null(self) -> str | None:
        if self.test is None or self.check == "recalculation":
            return None
        return nulls.name_of(self.claim.study, self.test, self.found.n if self.found else math.inf)

    def verdict(self, alpha: float | None = None) -> tuple[str, str | None]:
        if self.reason or not (self.test and self.found):
            return NOT_TESTED, self.reason
        return judge(self.test, self.found, alpha or self.alpha)

    @property
    def p(self) -> float:
        """NaN unless an interval's verdict stands."""
        if isinstance(self.test, Number | None) or self.found is None or self.verdict()[0] == NOT_TESTED:
            return math.nan
        return p_of(self.test, self.found)

    @property
    def would_take(self) -> str:
        """Where the spread cannot say."""
        if isinstance(self.found, CensoredEstimate) and self.found.censored:
            otherwise = "Runs that go on until the event has come."
        else:
            otherwise = "More units or items, or a finer measure." if self.found else _PILOT
        return self.needs or (self.test and self.test.needs) or otherwise

    @property
    def has_spread(self) -> bool:
        """Whether more of the same units could decide the claim."""
        return not math.isnan(self.p) and self.verdict()[1] is None


def _outcome(claim: Claim, test: Test, run: PublishedRun, tables: Derived, smoke: bool, worlds: Worlds) -> Outcome:
    made = Outcome(claim, run.manifest.check, test, run)
    try:
        made.found = estimate(test, tables)
    except NotTested as reason:
        made.reason, made.absent = str(reason), isinstance(reason, Absent)
        return made
    if claim.withdrawn:
        made.reason, made.needs = claim.withdrawn, "Nothing, as the claim is withdrawn."
    elif smoke:
        made.reason = "A smoke run gives no verdicts."
    elif made.check == "recalculation" or made.verdict()[0] == NOT_TESTED:
        pass
    elif (null := made.null) is None:
        made.reason, made.needs = "The test names no null.", "A `null_model`: see docs/claims.md."
    else:
        made.null_pass_rate = worlds.pass_rate(claim, test, null, run.manifest.run, tables)
        if made.null_pass_rate > HIGHEST_RATE:
            made.needs = "A test that its null fails."
            made.reason = (
                f"The test cannot tell. It gives a verdict in {100 * made.null_pass_rate:.3g}% of worlds "
                f"without the effect, where {nulls.meaning_of(claim.study, null)}."
            )
    return made


def run_outcomes(
    claims: Sequence[Claim], run: PublishedRun, worlds: Worlds | None = None, despite_smoke: bool = False
) -> list[Outcome]:
    """One for each claim that this run's kind of check applies to."""
    tables, worlds = with_derived(getattr(run, "derived", run.tables)), worlds or Worlds()
    made = [
        _outcome(claim, test, run, tables, bool(part.config and part.config.smoke) and not despite_smoke, worlds)
        for claim in claims
        if (part := run.part(claim.study)) and (test := claim.tests().get(run.manifest.check))
    ]
    for study in {one.claim.study for one in made}:
        headlines = headlines_of(claims, study, run.manifest.check)
        # A headline that this run cannot test still counts, so the correction is fixed before the run.
        family = [one for one in made if one.claim in headlines]
        p = [1 if math.isnan(one.p) else one.p for one in family]
        for one, alpha in zip(family, holm_alphas(p), strict=True):
            one.alpha = alpha
        _correct(family, p)
        for owner in ("paper", "ours"):
            others = [one for one in made if (one.claim.study, one.claim.owner) == (study, owner)]
            others = [one for one in others if one.claim not in headlines]
            _correct(others, [one.p for one in others])
    return made


def _correct(family: list[Outcome], p: list[float]) -> None:
    for one, corrected in zip(family, adjust(p), strict=True):
        one.p_holm = math.nan if math.isnan(one.p) else corrected


def _row(made: Outcome) -> dict[str, Any]:
    claim, test, found = made.claim, made.test, made.found
    verdict, reason = made.verdict()
    row: dict[str, Any] = {"study": claim.study, "claim": claim.id, "check": made.check, "verdict": verdict}
    row |= {"run": made.run and made.run.manifest.run, "reason": reason, "p_holm": made.p_holm}
    row |= {"owner": claim.owner, "headline": claim.headline, "null": made.null, "null_pass_rate": made.null_pass_rate}
    if reason:
        row["needs"] = made.would_take
    if test:
        row |= test.columns()
    if test and found and not math.isnan(found.value):
        # Sums of printed decimals are not exact in binary.
        row["estimate"] = round(found.value, 12)
        if not isinstance(test, Number):
            row |= {"n": found.n} | {name: getattr(found, name, None) for name in ("items", "censored")}
        if not isinstance(test, Number) and has_width(found):
            level = level_of(test.direction, made.alpha)
            row |= dict(zip(("low", "high"), found.interval(level), strict=True), level=level, p=found.p)
    return row


def run_verdicts(claims: Iterable[Claim], run: PublishedRun, worlds: Worlds | None = None) -> pd.DataFrame:
    """A row for each claim that this run's kind of check applies to, by today's rule."""
    return pd.DataFrame(list(map(_row, run_outcomes(list(claims), run, worlds))), columns=COLUMNS)


def published_verdicts(claims: Iterable[Claim], run: PublishedRun, worlds: Worlds | None = None) -> pd.DataFrame:
    """The same, by the rule that the run was published under."""
    return format_1.run_verdicts(claims, run) if run.manifest.format == 1 else run_verdicts(claims, run, worlds)


def all_verdicts(
    claims: Iterable[Claim],
    runs: Sequence[PublishedRun],
    worlds: Worlds | None = None,
    designs: Mapping[str, Design] | None = None,
    among: Sequence[Claim] | None = None,
) -> pd.DataFrame:
    """A row for each claim, check and run that has its experiment, and one for each check that no run has made.

    Where `claims` are only some of today's, `among` has them all.
    """
    claims, designs = list(claims), designs or {}
    among = claims if among is None else among
    check_columns(claims, runs)
    outcomes, rows = [one for run in runs for one in run_outcomes(claims, run, worlds)], []
    for claim in claims:
        made = [one for one in outcomes if one.claim is claim]
        for one in _shown(claim, made):
            row = _row(one)
            if one.run and one.test:
                corrected = one.verdict() != one.verdict(ALPHA)
                row |= changes_of(claim, one.run, row, corrected, designs.get(one.run.manifest.run), among)
            elif one.check == "rerun":
                row["later_changes"] = why_absent(claim, runs, designs)
            if needs := _needs(one, made, claims):
                row["needs"] = needs
            rows.append(row)
    return pd.DataFrame(rows, columns=[*COLUMNS, *CHANGES])


def _shown(claim: Claim, made: list[Outcome]) -> list[Outcome]:
    shown = []
    for check, test in claim.tests().items():
        own = [one for one in made if one.check == check]
        reason = (
            f"No published {check} has this experiment." if own else f"No {check} of this study has been published."
        )
        shown += [one for one in own if not one.absent] or [Outcome(claim, check, test, reason=reason, absent=True)]
    if claim.untested:
        reason, needs = claim.untested.why, claim.untested.needs
        shown.append(Outcome(claim, "rerun", None, reason=reason, needs=needs, absent=True))
    return shown


def _needs(one: Outcome, made: list[Outcome], claims: list[Claim]) -> str | None:
    """From the run's own spread. A rerun that is yet to be made borrows that of the authors' data."""
    if one.check == "recalculation":
        return None
    released = (other for other in made if one.absent and other.check == "reanalysis")
    source = next((other for other in (one, *released) if other.has_spread), None)
    if source is None or not (source.run and source.found):
        return None
    sized = needs_of(source.claim, source.run, source.found, claims)
    first = one.needs or (one.test and one.test.needs)
    return sized if source is one else f"{first or ''} By the authors' data, {sized[0].lower()}{sized[1:]}".strip()
