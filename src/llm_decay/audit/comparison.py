"""Two runs side by side: claim by claim, then what differed in how they were made."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import pandas as pd

from llm_decay.audit.claims import Claim
from llm_decay.audit.evidence import PublishedRun
from llm_decay.audit.verdicts import published_verdicts, run_verdicts
from llm_decay.audit.wording import number, with_interval
from llm_decay.audit.worlds import Worlds
from llm_decay.core.merging import flattened

_ABSENT = "-"


def compare_claims(
    first: PublishedRun, second: PublishedRun, claims: Sequence[Claim] = (), worlds: Worlds | None = None
) -> pd.DataFrame:
    """Both runs are held to `claims`, by today's rule.

    With none, each has the rule that it was published under, and two of one kind share the first one's claims.
    """
    shared = {}
    if first.manifest.check == second.manifest.check:
        shared = {(claim.study, claim.id): claim for claim in [*second.claims, *first.claims]}
    sides = []
    for run in (first, second):
        held = run_verdicts(claims, run, worlds) if claims else published_verdicts(shared.values() or run.claims, run)
        verdicts = held.set_index(["study", "claim"])
        shown = {
            key: (number(row["paper_value"]), with_interval(row), row["verdict"]) for key, row in verdicts.iterrows()
        }
        sides.append(shown)
    rows = []
    for key in dict.fromkeys([*sides[0], *sides[1]]):
        a, b = (side.get(key, (_ABSENT,) * 3) for side in sides)
        rows.append([*key, b[0] if a[0] == _ABSENT else a[0], *a[1:], *b[1:]])
    return pd.DataFrame(rows, columns=["study", "claim", "paper", "A", "A's verdict", "B", "B's verdict"])


def compare_making(first: PublishedRun, second: PublishedRun) -> pd.DataFrame:
    """Each setting, model, source, library, commit or device that is not the same in the studies that both have."""
    studies = [part.analysis.study for part in first.manifest.parts if second.part(part.analysis.study)]
    a, b = ({key: str(value) for key, value in flattened(_making(run, studies))} for run in (first, second))
    rows = [[key, a.get(key, _ABSENT), b.get(key, _ABSENT)] for key in sorted({*a, *b}) if a.get(key) != b.get(key)]
    return pd.DataFrame(rows, columns=["what", "A", "B"])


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
