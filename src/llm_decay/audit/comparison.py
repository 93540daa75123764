"""Two runs side by side: claim by claim, then what differed in how they were made."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import pandas as pd

from llm_decay.audit.claims import Claim
from llm_decay.audit.evidence import PublishedRun
from llm_decay.audit.unpublished import UnpublishedRun, layouts_of
from llm_decay.audit.verdicts import NOT_TESTED, published_verdicts, run_verdicts
from llm_decay.audit.withholding import unpublished_verdicts
from llm_decay.audit.wording import number, with_interval
from llm_decay.audit.worlds import Worlds
from llm_decay.core.merging import flattened

_ABSENT = "-"
# In characters. A longer list of values is counted.
_WIDEST = 60


def compare_claims(
    first: PublishedRun, second: PublishedRun, claims: Sequence[Claim] = (), worlds: Worlds | None = None
) -> pd.DataFrame:
    """Both runs are held to `claims`, by today's rule.

    With none, each has the rule that it was published under, and two of one kind share the first one's claims.
    """
    shared = {}
    if first.manifest.check == second.manifest.check:
        shared = {(claim.study, claim.id): claim for claim in [*second.claims, *first.claims]}
    runs = (first, second)
    if claims:
        return side_by_side(*(verdicts_of(run, claims, worlds) for run in runs))
    return side_by_side(*(published_verdicts(shared.values() or run.claims, run) for run in runs))


def verdicts_of(run: PublishedRun, claims: Sequence[Claim], worlds: Worlds | None = None) -> pd.DataFrame:
    return unpublished_verdicts(claims, run) if isinstance(run, UnpublishedRun) else run_verdicts(claims, run, worlds)


def side_by_side(*verdicts: pd.DataFrame) -> pd.DataFrame:
    sides = [
        {key: (number(row["paper_value"]), with_interval(row), row["verdict"]) for key, row in table.iterrows()}
        for table in (one.set_index(["study", "claim"]) for one in verdicts)
    ]
    rows = []
    for key in dict.fromkeys([*sides[0], *sides[1]]):
        a, b = (side.get(key, (_ABSENT,) * 3) for side in sides)
        rows.append([*key, b[0] if a[0] == _ABSENT else a[0], *a[1:], *b[1:]])
    return pd.DataFrame(rows, columns=["study", "claim", "paper", "A", "A's verdict", "B", "B's verdict"])


def why_untested(verdicts: pd.DataFrame) -> list[str]:
    """Each reason once, after the claims that it holds for."""
    untested = verdicts[verdicts["verdict"] == NOT_TESTED].groupby("reason", sort=False)["claim"]
    return [f"{', '.join(claims)}: {reason}" for reason, claims in untested]


def compare_making(first: PublishedRun, second: PublishedRun, study: str | None = None) -> pd.DataFrame:
    """Each setting, model, source, library, commit or device that is not the same in the studies that both have."""
    runs, named = (first, second), (part.analysis.study for part in first.manifest.parts)
    studies = [name for name in named if second.part(name) and study in (None, name)]
    unpublished = [run for run in runs if isinstance(run, UnpublishedRun)]
    has_receipts = all(run.receipts for run in unpublished)
    made = [_making(run, studies) if has_receipts else _coverage(run, studies) for run in runs]
    if unpublished:
        made = [_in_common(one, other) for one, other in (made, made[::-1])]
    a, b = ({key: str(value) for key, value in flattened(one)} for one in made)
    rows = [[key, a.get(key, _ABSENT), b.get(key, _ABSENT)] for key in sorted({*a, *b}) if a.get(key) != b.get(key)]
    return pd.DataFrame(rows, columns=["what", "A", "B"])


def _in_common(one: dict[str, Any], other: dict[str, Any]) -> dict[str, Any]:
    """A fact that only one side records is no difference. A section of a config that only one has is one line."""

    def folded(own: Any, theirs: Any) -> Any:
        if not (isinstance(own, dict) and own):
            return own
        return {key: folded(own[key], theirs.get(key)) for key in own} if isinstance(theirs, dict) else "set"

    return {key: folded(value, other[key]) for key, value in one.items() if key in other}


def _coverage(run: PublishedRun, studies: list[Any]) -> dict[str, Any]:
    """Where there is no config, the rows still say which models, tasks and units they are of."""
    found = {}
    for layout in layouts_of(studies):
        rows = run.tables.get(layout.table, pd.DataFrame())
        for column in rows.columns.intersection(list(layout.key)):
            if len(values := rows[column].dropna().drop_duplicates().sort_values()):
                found[f"{layout.table}.{column}"] = _listed(values)
    return found


def _listed(values: pd.Series) -> str:
    is_numeric = pd.api.types.is_numeric_dtype(values)
    words = [f"{value:g}" if is_numeric else str(value) for value in values]
    if len(listed := ", ".join(words)) <= _WIDEST and not (is_numeric and len(words) > 4):
        return listed
    return f"{len(words)} values" + (f", {words[0]} to {words[-1]}" if is_numeric else "")


def _making(run: PublishedRun, studies: list[Any]) -> dict[str, Any]:
    used: dict[str, set[str]] = defaultdict(set)
    for name, version in run.manifest.libraries.items():
        used[f"published_with.{name}"].add(version)
    for receipt in run.receipts.values():
        facts = {
            "commit": receipt.commit,
            "device": receipt.facts.get("device"),
            "processor": receipt.hardware.get("processor"),
        }
        for name, value in (
            facts | {f"library.{name}": version for name, version in receipt.libraries.items()}
        ).items():
            used[name] |= {str(value)} if value else set()
    configs = {study: part.config.model_dump() for study in studies if (part := run.part(study)) and part.config}
    return {"check": run.manifest.check} | configs | {name: ", ".join(sorted(values)) for name, values in used.items()}
