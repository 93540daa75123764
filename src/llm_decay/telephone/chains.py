"""Passes each text from one call of a model to the next."""

from collections import Counter
from itertools import product
from pathlib import Path
from typing import Any

from llm_decay.models.generation import generate
from llm_decay.models.interface import Request, Status
from llm_decay.models.scheduler import Chain
from llm_decay.provenance.step import Step
from llm_decay.records import read_written, write_records
from llm_decay.telephone.settings import Chains

Link = dict[str, Any]


def run_chains(starts: Path, weights: Path | None, settings: Chains, step: Step) -> None:
    """Write chains.jsonl: every text of every chain, from generation 0, with its status."""
    cells = list(product(settings.instructions, read_written(starts / "starts.jsonl"), range(settings.repeats)))
    named = (named_chain(task, start, repeat, settings) for task, start, repeat in cells)
    links = [
        link for chain in generate(named, len(cells) * settings.generations, settings, weights, step) for link in chain
    ]
    links.sort(key=lambda link: (link["task"], link["start"], link["repeat"], link["generation"]))
    write_records(links, step.out / "chains.jsonl")
    first = Counter((link["task"], link["start"], link["text"]) for link in links if link["generation"] == 1)
    # Many of these at a temperature above 0 mean that the repeats are not independent.
    step.facts["first_replies_equal_to_another_repeat"] = first.total() - len(first)


def named_chain(task: str, start: dict[str, str], repeat: int, settings: Chains) -> tuple[str, Chain[list[Link]]]:
    labels = {"model": settings.name, "task": task, "start": start["name"], "repeat": repeat}
    return f"{task}/{start['name']}/{repeat}", _chain(settings.instructions[task], start["text"], labels, settings)


def _chain(instruction: str, text: str, labels: dict[str, Any], settings: Chains) -> Chain[list[Link]]:
    """A chain ends at an empty, refused or failed reply. Nothing takes that reply's place."""
    usable = {Status.OK, Status.CUT_OFF} if settings.after_cut_off == "continue" else {Status.OK}
    links = [labels | {"generation": 0, "status": "start", "after_cut_off": False, "usable": True, "text": text}]
    after_cut_off = False
    for generation in range(1, settings.generations + 1):
        reply = yield Request.of(f"{instruction}\n\n{text}", settings.sampling)
        text = reply.text.strip()
        goes_on = reply.status in usable and bool(text)
        state = {"status": reply.status.value, "after_cut_off": after_cut_off, "usable": goes_on}
        links.append(labels | {"generation": generation, **state, "text": text})
        after_cut_off |= reply.status is Status.CUT_OFF
        if not goes_on:
            break
    return links
