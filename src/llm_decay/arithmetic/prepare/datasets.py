"""A task's training, validation and test sets."""

import hashlib
from collections.abc import Callable
from dataclasses import fields
from functools import partial
from pathlib import Path
from types import ModuleType

import numpy as np

from llm_decay.arithmetic.prepare.examples import Examples, Integers
from llm_decay.arithmetic.prepare.tasks import addition, comparison, multiplication, sorting
from llm_decay.arithmetic.run.hyperparameters import Splits, Task
from llm_decay.core.errors import UserError
from llm_decay.core.seeds import derive_seed

TASKS: dict[str, ModuleType] = {
    "addition": addition,
    "multiplication": multiplication,
    "comparison": comparison,
    "sorting": sorting,
}
# Every other set is a test.
NOT_TESTS = ("train", "validation", "information")

Sets = dict[str, Examples]


def draw_sets(task: Task, data: Splits) -> Sets:
    """The tests are drawn first, so they are the same at any size of the training set."""
    rules, is_sum = TASKS[task.name], task.name == "addition"
    if is_sum and (wanted := data.train + data.validation + data.test) > 1000**task.operands:
        raise UserError(
            f"The splits need {wanted:,} distinct sums, and {task.operands} operands make only "
            f"{1000**task.operands:,}. Lower data.train."
        )

    def stream(name: str) -> np.random.Generator:
        return np.random.default_rng(derive_seed(data.seed, name))

    def drawn(name: str, count: int, apart_from: list[Examples], distinct: bool) -> Examples:
        return _fill(partial(rules.draw, task, random=stream(name)), count, apart_from, distinct)

    sets = {"test": drawn("test", data.test, [], is_sum)}
    sets |= rules.special(task, sets["test"], data.special, stream("special"))
    for name, count in (("validation", data.validation), ("train", data.train)):
        if count:
            sets[name] = drawn(name, count, list(sets.values()) if is_sum or data.disjoint else [], is_sum)
    if is_sum and data.information:
        sets["information"] = drawn("information", data.information, [], False)
    return sets


def _fill(draw: Callable[[int], Examples], count: int, apart_from: list[Examples], distinct: bool) -> Examples:
    taken = np.concatenate([np.zeros(0, np.uint64), *map(_keys, apart_from)])
    parts: list[Examples] = []
    while (missing := count - sum(map(len, parts))) > 0:
        fresh = draw(max(count, 10_000))
        keys = _keys(fresh)
        rows = np.sort(np.unique(keys, return_index=True)[1]) if distinct else np.arange(len(keys))
        rows = rows[~np.isin(keys[rows], taken)][:missing]
        if not len(rows):
            raise UserError(
                f"The task has too few distinct examples: {count - missing:,} of {count:,} were found outside the "
                "held-out sets. Lower data.train, data.test or data.special."
            )
        parts.append(fresh[rows])
        taken = np.concatenate([taken, keys[rows]]) if distinct else taken
    return Examples.joined(parts)


def _keys(examples: Examples) -> Integers:
    """A 64-bit hash of each prompt. A collision only keeps one more example out."""
    keys = np.zeros(len(examples), np.uint64)
    for position in range(examples.answer_at.max(initial=0)):
        longer = keys * np.uint64(0x9E3779B97F4A7C15) + examples.tokens[:, position] + np.uint64(1)
        keys = np.where(position < examples.answer_at, longer, keys)
    return keys


def fingerprint(sets: Sets) -> str:
    digest = hashlib.sha256()
    for name in sorted(sets):
        digest.update(np.ascontiguousarray(sets[name].tokens).data)
    return digest.hexdigest()


def save_sets(sets: Sets, path: Path) -> None:
    arrays = {f"{name}/{field.name}": getattr(one, field.name) for name, one in sets.items() for field in fields(one)}
    np.savez(path, allow_pickle=False, **arrays)


def load_sets(path: Path) -> Sets:
    with np.load(path) as arrays:
        names = dict.fromkeys(key.rpartition("/")[0] for key in arrays)
        return {name: Examples(*(arrays[f"{name}/{field.name}"] for field in fields(Examples))) for name in names}
