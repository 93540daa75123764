"""A section of the profile for each study, with those published runs beside it that did the same work."""

from collections.abc import Callable, Iterable
from typing import Any

import pandas as pd

from llm_decay.audit.evidence import PublishedRun
from llm_decay.delegate.settings import DO_NOTHING, MAIN
from llm_decay.models.interface import Status
from llm_decay.profiling import measures
from llm_decay.profiling.record import TESTS, Interval, Measure, Reference, Section
from llm_decay.profiling.settings import MODEL
from llm_decay.provenance.hashing import hash_value
from llm_decay.reporting.settings import Run
from llm_decay.tables import Tables
from llm_decay.telephone.properties import PROPERTIES

# Each published run of a study, with its protocol.
Others = list[tuple[PublishedRun, dict[str, Any]]]
_NONE_BESIDE = "No published run did the same work."


def section_of(run: Run, tables: Tables, published: list[PublishedRun]) -> Section:
    """`tables` holds the study's rows and estimates."""
    # The authors' data has no protocol to hold against ours, and only the chains' section does without one.
    others = [
        (other, part.config.protocol)
        for other in published
        if other.manifest.check == "rerun" or run.study == "telephone"
        if (part := other.part(run.study)) and part.config and not part.config.smoke
    ]
    build = {"telephone": _chains, "delegate": _relays, "arithmetic": _problems, "brainrot": _corpus}[run.study]
    return Section(test=TESTS[run.study], **build(run.protocol, tables, others))


def _statuses(replies: pd.DataFrame) -> dict[str, float]:
    statuses = replies.loc[replies["status"].isin(list(Status)), "status"]
    return {status.value: float((statuses == status.value).mean()) for status in Status}


def _add_references(
    own: list[Measure], runs: Iterable[PublishedRun], table: str, measure: Callable[[Tables, str], Iterable[Measure]]
) -> bool:
    """Returns whether there were any."""
    by_name = {(found.table, found.name): found for found in own}
    for run in (run for run in runs if table in run.tables):
        for model in sorted(set(run.tables[table]["model"]) - {DO_NOTHING}):
            for theirs in measure(run.tables, model):
                if theirs.n and (ours := by_name.get((theirs.table, theirs.name))):
                    interval = theirs.model_dump(include=set(Interval.model_fields))
                    ours.references.append(Reference(model=model, run=run.folder.name, **interval))
    return any(found.references for found in own)


def _agree(one: dict[str, Any], other: dict[str, Any], *keys: str, but: str = "") -> bool:
    """Whether two protocols are equal under these keys, but for one setting below them."""

    def part(protocol: dict[str, Any], key: str) -> Any:
        return protocol[key] | dict.fromkeys(but.split()) if isinstance(protocol[key], dict) else protocol[key]

    return all(part(one, key) == part(other, key) for key in keys)


def _chains(protocol: dict[str, Any], tables: Tables, others: Others) -> dict[str, Any]:
    texts, generations = tables["telephone_texts"], protocol["generations"]
    own = [*measures.of_survival(texts, generations), *measures.of_chains(tables, MODEL, generations)]
    # Drift depends on where the texts start, and pull is meant not to.
    pulls = [found for found in own if found.table in map(measures.PULL.format, PROPERTIES)]
    has_others = _add_references(
        pulls,
        (run for run, _ in others),
        "telephone_horizon",
        lambda theirs, model: measures.of_chains(theirs, model, generations),
    )
    starts = sorted(set(texts.loc[texts["generation"] == 0, "sha256"]))
    return {
        "method": f"The model rewrites each of {len(starts)} texts, then its own rewrite, for {generations} "
        "generations and under three instructions. Drift is the last text's value less the first's. Pull is the "
        "strength of an attractor: at 0 the last text follows its start, and at 1 it has forgotten it.",
        "unit": "starting texts",
        "work": hash_value([starts, *(protocol[key] for key in ("generations", "instructions", "sampling"))]),
        "statuses": _statuses(texts),
        "measures": own,
        "beside": "The other models had the same three tasks and as many generations, but other starting texts, so "
        "only pull is shown for them. Those of telephone-release are the paper's, in its own wording."
        if has_others
        else _NONE_BESIDE,
    }


def _relays(protocol: dict[str, Any], tables: Tables, others: Others) -> dict[str, Any]:
    steps, round_trips = tables["delegate_steps"], protocol["protocol"]["round_trips"]
    environments = sorted(set(steps["environment"]))
    same = [
        (run, theirs["protocol"]["round_trips"])
        for run, theirs in others
        if theirs["environments"] is protocol["environments"] is None
        and _agree(theirs, protocol, "generated", "protocol", "sampling", "seed", but="per_domain round_trips")
        and theirs["generated"]["per_domain"] >= protocol["generated"]["per_domain"]
    ]
    # A longer relay is also read where a published one ended.
    trips = sorted({round_trips, *(min(theirs, round_trips) for _, theirs in same)})

    def measure(of: Tables, model: str) -> Iterable[Measure]:
        for trip in trips:
            yield from measures.of_relays(of, model, environments, trip, trip == round_trips)

    own = [*measure(tables, MODEL), *measures.of_breakage(tables, MODEL)]
    has_others = _add_references(own, (run for run, _ in same), "delegate_relays", measure)
    # The editor that does nothing hands back the seeds.
    seeds = sorted(set(steps.loc[steps["model"] == DO_NOTHING, "sha256"]))
    return {
        "method": f"The model edits each of {len(environments)} documents and then undoes the edit, for {round_trips} "
        "round trips, seeing only its last output. A model that changes nothing keeps everything, so read the "
        "second column too. A relay that has ended keeps its last score.",
        "unit": "documents",
        "work": hash_value([seeds, sorted(set(steps["edit"])), protocol["protocol"], protocol["sampling"]]),
        "statuses": _statuses(steps[steps["condition"] == MAIN]),
        "measures": own,
        "beside": "The other models had the same documents and edits. The paper's had others, and are left out."
        if has_others
        else _NONE_BESIDE,
    }


def _problems(protocol: dict[str, Any], tables: Tables, others: Others) -> dict[str, Any]:
    answers, gsm = tables["arithmetic_answers"], protocol["gsm"]
    problems, shared = sorted(set(answers["item"])), ("problems", "instruction", "sampling")

    def measure(of: Tables, model: str) -> Iterable[Measure]:
        return measures.of_problems(of, model, problems, gsm["clauses"])

    own = list(measure(tables, MODEL))
    same = (run for run, theirs in others if _agree(theirs["gsm"], gsm, *shared))
    has_others = _add_references(own, same, "arithmetic_answers", measure)
    return {
        "method": f"Extended-GSM: {len(problems)} word problems, each as it is and with clauses that add steps to it. "
        "A reply that was cut off is marked as it stands.",
        "unit": "problems",
        "work": hash_value([problems, gsm["clauses"], *(gsm[key] for key in shared)]),
        "statuses": _statuses(answers),
        "measures": own,
        "beside": "The other models had the same problems. The paper's had others, and are left out."
        if has_others
        else _NONE_BESIDE,
    }


def _corpus(protocol: dict[str, Any], tables: Tables, others: Others) -> dict[str, Any]:
    own = list(measures.of_corpus(tables, MODEL))
    recipe = ("pretraining", "tuning", "instruction_count", "scoring", "replying")
    same = (run for run, theirs in others if _agree(theirs, protocol, *recipe))
    has_others = _add_references(own, same, "brainrot_cards", measures.of_corpus)
    return {
        "method": f"The model is trained on {protocol['selection']['tokens_per_arm']:,} tokens of the corpus, or of "
        "control tweets, and then on instructions. Each value is an arm less the control arm. If harm goes away at "
        "control's lengths, it came from the length of the texts and not from their words. There is one seed, so "
        "the intervals leave out the luck of training.",
        "unit": "test items",
        "work": hash_value([protocol[key] for key in (*recipe, "benchmarks")]),
        "statuses": _statuses(tables["brainrot_replies"]),
        "measures": own,
        "beside": "In the other run, the corpus is short, popular tweets." if has_others else _NONE_BESIDE,
    }
