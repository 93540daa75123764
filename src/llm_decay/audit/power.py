"""The units and core-hours that would decide a claim, from the spread in a run."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from llm_decay.audit.claims import Claim, Interval, headlines_of
from llm_decay.audit.evidence import PublishedRun
from llm_decay.audit.rule import ALPHA, can_rule_out, level_of
from llm_decay.stats.crossed import CrossedEstimate
from llm_decay.stats.estimate import Estimate
from llm_decay.stats.power import MOST, POWER, Plan
from llm_decay.studies import STUDIES

_MORE_ITEMS = (1, 2, 4, 8, 16, 32, 64, 128)


class Size(NamedTuple):
    units: int
    unit: str
    items: int | None
    # None where the run was not ours.
    core_hours: float | None

    def __str__(self) -> str:
        noun = self.unit if self.unit.endswith("s") else f"{self.unit}s"
        items = f" on {self.items:,} items" if self.items else ""
        hours = "" if self.core_hours is None else f" ({float(f'{self.core_hours:.2g}'):,g} core-hours)"
        return f"{self.units:,} {noun}{items}{hours}"


def core_hours(run: PublishedRun, study: str, unit: str) -> float:
    """What the run spent on the steps that more of these units would repeat."""
    steps = STUDIES[study].steps_of_unit.get(unit)
    # The receipts of a run of several studies lie together.
    others = tuple(f"{part.analysis.study}_" for part in run.manifest.parts if part.analysis.study != study)
    others = tuple(name for name in others if name[:-1] not in {one.name for one in STUDIES[study].builds_on})
    return sum(
        receipt.seconds * receipt.hardware.get("threads", 1) / 3600
        for receipt in run.receipts.values()
        if (receipt.step in steps if steps else not receipt.step.startswith(("fetch", *others)))
    )


def sizes_of(claim: Claim, run: PublishedRun, found: Estimate, claims: Sequence[Claim]) -> dict[str, Size | None]:
    """The cheapest run that decides whatever the true effect, and the cheapest if it is the one that `run` found."""
    test = claim.tests()[run.manifest.check]
    assert isinstance(test, Interval)
    # At worst, Holm's correction divides by the number of headlines.
    headlines = headlines_of(claims, claim.study, run.manifest.check)
    level = level_of(test.direction, ALPHA / (len(headlines) if claim in headlines else 1))
    plan = Plan(found, test.threshold, None, level, test.direction == "none", rules_out=can_rule_out(test, found))
    seen = -found.value if test.direction == "negative" else found.value
    items = found.items if isinstance(found, CrossedEstimate) else 0
    of_units, of_items = (core_hours(run, claim.study, unit) for unit in (test.unit, "item"))

    def cheapest(plan: Plan) -> Size | None:
        sizes = [
            Size(units, test.unit, more * items or None, units / found.n * (of_units + (more - 1) * of_items))
            for more in (_MORE_ITEMS if items else (1,))
            if (units := replace(plan, more_items=more).units())
        ]
        best = min(sizes, key=lambda size: (size.core_hours, size.units), default=None)
        return best if not best or run.manifest.check == "rerun" else best._replace(core_hours=None)

    hardest = "if there is no effect" if plan.equivalence else "whatever the true effect"
    estimated = {"if the effect is as estimated": cheapest(replace(plan, effect=seen))}
    return {hardest: cheapest(plan)} | estimated if plan.rules_out else estimated


def described(size: Size | None) -> str:
    return str(size or f"more than {MOST:,} units")


def needs_of(claim: Claim, run: PublishedRun, found: Estimate, claims: Sequence[Claim]) -> str:
    sizes = (f"{described(size)} {truth}" for truth, size in sizes_of(claim, run, found, claims).items())
    return f"For an {POWER:.0%} chance of a verdict, {', or '.join(sizes)}."
