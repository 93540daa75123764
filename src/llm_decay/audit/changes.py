"""What changed after a run's design was fixed or its results were seen, and what that did to a verdict."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from llm_decay.audit.claims import Claim
from llm_decay.audit.designs import NO_DESIGN, Design, claims_lost, departures_from
from llm_decay.audit.evidence import PublishedRun

# Between the entries of `later_changes`.
BETWEEN = " | "
_CORRECTED = "It is a headline, and Holm's correction within the headlines now decides its verdict."


def changes_of(
    claim: Claim,
    run: PublishedRun,
    row: dict[str, Any],
    corrected: bool,
    design: Design | None,
    claims: Sequence[Claim],
) -> dict[str, Any]:
    """`row` is today's. `corrected` says that its verdict would be another without Holm's correction."""
    check, key = run.manifest.check, (claim.study, claim.id)
    test = claim.tests()[check]
    old = next((old.tests().get(check) for old in run.claims if (old.study, old.id) == key), None)
    amended = []
    if old is None or old.method() != test.method() or old.null_model not in (None, test.null_model):
        how = "added" if old is None else "changed"
        amended = [f"This test was {how} after the run was published. {test.amended or ''}".strip()]
    later = list(amended)
    if check == "rerun":
        later += departures_from(design, claim, run) if design else [NO_DESIGN]
        later += claims_lost(design, claim, claims) if design and claims else []
    published, why = run.verdicts.get(key), []
    if published not in (None, row["verdict"]):
        why = [*amended, *filter(None, [row["reason"]]), *([_CORRECTED] if corrected else [])]
    return {
        "published_verdict": published,
        "why_changed": " ".join(why) or None,
        "later_changes": BETWEEN.join(later) or None,
        "design_in": part.progress and str(part.progress) if (part := run.part(claim.study)) else None,
        "unfinished": bool(part and part.progress and not part.progress.is_whole) or None,
    }


def why_absent(claim: Claim, runs: Iterable[PublishedRun], designs: Mapping[str, Design]) -> str | None:
    """The changes that took a claim's experiment out of the runs that were to have it."""
    found = [
        f"In the run {run.manifest.run}: {change}"
        for run in runs
        if (design := designs.get(run.manifest.run)) and run.part(claim.study)
        for change in departures_from(design, claim, run, by_name=True)
    ]
    return BETWEEN.join(found) or None
