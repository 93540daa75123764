"""A relay: edits and their inverses, each given to a fresh call of the model, which sees only the last output."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

from llm_decay.core.records import write_records
from llm_decay.core.seeds import derive_seed
from llm_decay.core.step import Step
from llm_decay.delegate.prepare.environments import Environment, Instruction, load_environments
from llm_decay.delegate.prepare.schedules import relays_of, schedule
from llm_decay.delegate.run.editors import Edited, edit
from llm_decay.delegate.run.fences import meets_targets
from llm_decay.delegate.settings import DO_NOTHING, Relays, Walk
from llm_decay.documents.records import Files
from llm_decay.models.interface import Status
from llm_decay.models.scheduler import Chain

Interaction = dict[str, Any]
Editor = Callable[[Files, Instruction, Environment], Chain[Edited]]


def run_baseline(environments: Path, settings: Walk, step: Step) -> None:
    """Write relays.jsonl for an editor that hands every file back as it came."""

    def do_nothing(files: Files, *_: object) -> Chain[Edited]:
        yield from ()
        return Edited(Status.OK, files)

    relays = []
    for environment, number in relays_of(load_environments(environments).values(), settings.protocol):
        try:
            next(_relay(environment, number, DO_NOTHING, settings, do_nothing))
        except StopIteration as end:
            relays.append(end.value)
    save_relays(relays, step)


def save_relays(relays: Iterable[list[Interaction]], step: Step) -> None:
    interactions = [entry for relay in relays for entry in relay]
    interactions.sort(key=lambda entry: (entry["environment"], entry["repeat"], entry["interaction"]))
    write_records(interactions, step.out / "relays.jsonl")


def named_relay(environment: Environment, repeat: int, settings: Relays) -> tuple[str, Chain[list[Interaction]]]:
    editor = partial(edit, settings=settings)
    return f"{environment.name}/{repeat}", _relay(environment, repeat, settings.name, settings, editor)


def _relay(environment: Environment, repeat: int, model: str, walk: Walk, editor: Editor) -> Chain[list[Interaction]]:
    """A relay ends at the first reply that is not ok: a lost or cut-off reply is not damage to the document."""
    distractors = environment.distractors if walk.protocol.distractors else {}
    order = Random(derive_seed(walk.seed, environment.name, repeat, "files"))
    files = environment.seed
    interactions: list[Interaction] = []
    for pair in islice(schedule(environment, repeat, walk), walk.protocol.round_trips):
        for direction, instruction in (("forward", pair.forward), ("backward", pair.backward)):
            shown = sorted((files | distractors).items())
            order.shuffle(shown)
            edited = yield from editor(dict(shown), instruction, environment)
            files = {name: text for name, text in edited.files.items() if name not in distractors}
            interactions.append(
                {
                    "model": model,
                    "condition": walk.condition,
                    "environment": environment.name,
                    "domain": environment.domain,
                    "repeat": repeat,
                    "interaction": len(interactions) + 1,
                    "direction": direction,
                    "edit": pair.name,
                    "status": edited.status.value,
                    "targets_met": meets_targets(files, instruction.targets),
                    "prompt_tokens": edited.prompt_tokens,
                    "reply_tokens": edited.reply_tokens,
                    "tool_calls": len(edited.calls) if edited.ended else None,
                    "scripts": edited.calls.count("run_python") if edited.ended else None,
                    "distractors_read": (
                        len(edited.read & set(distractors)) / len(distractors) if edited.ended and distractors else None
                    ),
                    "ended_by": edited.ended or None,
                    "files": files,
                }
            )
            if edited.status is not Status.OK:
                return interactions
    return interactions
