"""A relay: edits and their inverses, each given to a fresh call of the model, which sees only the last output."""

from collections.abc import Iterator
from itertools import count, islice, product
from pathlib import Path
from random import Random
from typing import Any

from llm_decay.delegate.environments import EditPair, Environment, load_environments
from llm_decay.delegate.fences import meets_targets, prompt_for, read_files
from llm_decay.delegate.settings import Relays
from llm_decay.models.generation import generate
from llm_decay.models.interface import Request, Status
from llm_decay.models.scheduler import Chain
from llm_decay.provenance.step import Step
from llm_decay.records import write_records
from llm_decay.seeds import derive_seed

Interaction = dict[str, Any]


def run_relays(environments: Path, weights: Path | None, settings: Relays, step: Step) -> None:
    """Write relays.jsonl: the files after every interaction of every relay, with the reply's status."""
    cells = list(product(load_environments(environments).values(), range(settings.protocol.repeats)))
    named = (named_relay(environment, repeat, settings) for environment, repeat in cells)
    replies = len(cells) * 2 * settings.protocol.round_trips
    interactions = [entry for relay in generate(named, replies, settings, weights, step) for entry in relay]
    interactions.sort(key=lambda entry: (entry["environment"], entry["repeat"], entry["interaction"]))
    write_records(interactions, step.out / "relays.jsonl")


def schedule(environment: Environment, repeat: int, seed: int) -> Iterator[EditPair]:
    """Every edit once in a shuffled order, again and again. All models get the same schedule."""
    for lap in count():
        yield from Random(derive_seed(seed, environment.name, repeat, lap)).sample(
            environment.edits, len(environment.edits)
        )


def named_relay(environment: Environment, repeat: int, settings: Relays) -> tuple[str, Chain[list[Interaction]]]:
    return f"{environment.name}/{repeat}", _relay(environment, repeat, settings)


def _relay(environment: Environment, repeat: int, settings: Relays) -> Chain[list[Interaction]]:
    """A relay ends at the first reply that is not ok: a lost or cut-off reply is not damage to the document."""
    protocol = settings.protocol
    distractors = environment.distractors if protocol.distractors else {}
    order = Random(derive_seed(settings.seed, environment.name, repeat, "files"))
    files = environment.seed
    interactions: list[Interaction] = []
    for edit in islice(schedule(environment, repeat, settings.seed), protocol.round_trips):
        for direction, instruction in (("forward", edit.forward), ("backward", edit.backward)):
            shown = sorted((files | distractors).items())
            order.shuffle(shown)
            reply = yield Request.of(prompt_for(dict(shown), instruction), settings.sampling)
            written = read_files(reply.text, instruction.targets, protocol.accept_unnamed_file)
            before, files = files, {name: text for name, text in written.items() if name not in distractors}
            interactions.append(
                {
                    "model": settings.name,
                    "environment": environment.name,
                    "domain": environment.domain,
                    "repeat": repeat,
                    "interaction": len(interactions) + 1,
                    "direction": direction,
                    "edit": edit.name,
                    "status": reply.status.value,
                    "targets_met": meets_targets(files, instruction.targets),
                    "changed": sorted(map(str.split, files.values())) != sorted(map(str.split, before.values())),
                    "files": files,
                }
            )
            if reply.status is not Status.OK:
                return interactions
    return interactions
