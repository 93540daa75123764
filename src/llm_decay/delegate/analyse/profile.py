"""A profile's relays. The same functions read a published run."""

from collections.abc import Iterable, Iterator
from typing import Any

from llm_decay.core.hashing import hash_value
from llm_decay.core.profile import NONE_BESIDE, Measure, Others, add_references, agree
from llm_decay.core.runs import MODEL
from llm_decay.core.tables import Tables
from llm_decay.delegate.settings import DO_NOTHING, MAIN
from llm_decay.models.statuses import overall_shares
from llm_decay.stats.measures import averaged


def of_relays(tables: Tables, model: str, environments: list[str], trip: int, is_last: bool) -> Iterator[Measure]:
    """After one round trip. Only the last counts in a release check."""
    title = f"After {'the last round trip' if is_last else f'round trip {trip}'}, in per cent"
    rows = tables["delegate_relays"]
    rows = rows[(rows["model"] == model) & (rows["condition"] == MAIN) & rows["environment"].isin(environments)]
    rows = rows[rows["interaction"].isin([2 * trip - 1, 2 * trip])]
    names = {"score": "document kept", "earned": "kept, if the edit was made", "edit attempted": "edit attempted"}
    for measure, name in names.items():
        values = 100 * rows[rows["measure"] == measure].groupby("environment")["value"].mean()
        # Doing nothing keeps a document whole, so the first is never read without the second.
        yield averaged(title, name, values, "higher" if is_last and measure != "edit attempted" else None, True)


def of_breakage(tables: Tables, model: str) -> Iterator[Measure]:
    rows = tables["delegate_remains"]
    rows = rows[rows["model"] == model].assign(value=100 * rows["value"])
    for outcome in ("altered", "missing", "invented"):
        values = rows[rows["measure"] == outcome].groupby("environment")["value"].mean()
        yield averaged("What became of the records, in per cent", outcome, values, None, True)
    for domain, own in rows[rows["measure"] == "kept"].groupby("domain"):
        values = own.groupby("environment")["value"].mean()
        yield averaged("Records kept in each format, in per cent", domain, values, None, True)


def section(protocol: dict[str, Any], tables: Tables, others: Others) -> dict[str, Any]:
    steps, round_trips = tables["delegate_steps"], protocol["protocol"]["round_trips"]
    environments = sorted(set(steps["environment"]))
    same = [
        (run, theirs["protocol"]["round_trips"])
        for run, theirs in others
        if theirs["environments"] is protocol["environments"] is None
        and agree(theirs, protocol, "generated", "protocol", "sampling", "seed", but="per_domain round_trips")
        and theirs["generated"]["per_domain"] >= protocol["generated"]["per_domain"]
    ]
    # A longer relay is also read where a published one ended.
    trips = sorted({round_trips, *(min(theirs, round_trips) for _, theirs in same)})

    def measure(of: Tables, model: str) -> Iterable[Measure]:
        for trip in trips:
            yield from of_relays(of, model, environments, trip, trip == round_trips)

    own = [*measure(tables, MODEL), *of_breakage(tables, MODEL)]
    has_others = add_references(own, (run for run, _ in same), "delegate_relays", measure, DO_NOTHING)
    # The editor that does nothing hands back the seeds.
    seeds = sorted(set(steps.loc[steps["model"] == DO_NOTHING, "sha256"]))
    return {
        "method": f"The model edits each of {len(environments)} documents and then undoes the edit, for {round_trips} "
        "round trips, seeing only its last output. A model that changes nothing keeps everything, so read the "
        "second column too. A relay that has ended keeps its last score.",
        "unit": "documents",
        "work": hash_value([seeds, sorted(set(steps["edit"])), protocol["protocol"], protocol["sampling"]]),
        "statuses": overall_shares(steps[steps["condition"] == MAIN]),
        "measures": own,
        "beside": "The other models had the same documents and edits. The paper's had others, and are left out."
        if has_others
        else NONE_BESIDE,
    }
