"""Follows receipts back to the files that a step read, for running a part of that step again."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, get_type_hints

import pandas as pd

from llm_decay.core.errors import UserError
from llm_decay.core.files import write_file
from llm_decay.core.hashing import hash_files, hash_text
from llm_decay.core.receipt import Input, Receipt
from llm_decay.core.step import Step
from llm_decay.core.store import Store
from llm_decay.sources.fetch import fetch
from llm_decay.sources.settings import FetchSettings

Steps = Mapping[str, Callable[..., None]]


@dataclass(frozen=True)
class Lineage:
    receipts: Mapping[str, Receipt]
    # The run's entries of config/sources.yaml.
    sources: Mapping[str, dict[str, Any]]
    # For what has to be fetched or made again.
    scratch: Path
    store: Store = field(default_factory=Store)

    def maker(self, receipt: Receipt, key: str) -> Receipt:
        """The receipt of the step that made one of this step's inputs."""
        (given,) = receipt.inputs[key]
        return self._maker(given)

    def _maker(self, given: Input) -> Receipt:
        for receipt in self.receipts.values():
            if given.recipe and receipt.recipe == given.recipe:
                return receipt
        raise _absent(given)

    def input(
        self, receipt: Receipt, key: str, remake: Callable[..., None] | None = None, **earlier: Callable[..., None]
    ) -> Path:
        """An input with the very bytes that the step read.

        `remake` is the cheap step that makes it, if one does, and `earlier` those that make that step's inputs.
        """
        (given,) = receipt.inputs[key]
        return self._find(given, remake, earlier)

    def inputs(self, receipt: Receipt, key: str, **remake: Callable[..., None]) -> list[Path]:
        """The same for a list of inputs. `remake` has the cheap steps that make them, by their names."""
        return [self._find(given, remake[self._maker(given).step]) for given in receipt.inputs[key]]

    def output(self, receipt: Receipt) -> Path:
        """The step's own folder, with the very bytes that it wrote."""
        return self._find(_made_by(receipt))

    def has(self, given: Input | Receipt) -> bool:
        """Whether an input, or a step's folder, is here or in store/."""
        return self._at_hand(_made_by(given) if isinstance(given, Receipt) else given) is not None

    def again(self, receipt: Receipt, steps: Steps) -> Path:
        """Run a step again, after those before it whose files are gone. A training need not give the same bytes."""
        if receipt.step not in steps:
            raise _absent(_made_by(receipt))

        def find(given: Input) -> Path:
            is_made = given.recipe and Path(given.path).parent.name != "resources"
            return self.again(self._maker(given), steps) if is_made and not self.has(given) else self._find(given)

        place = self.scratch / hash_text(f"again/{receipt.name}")
        if not (place / "done").exists():
            arguments = _arguments(receipt, steps[receipt.step], lambda key, given: find(given))
            steps[receipt.step](**arguments, step=Step.within(place))
            (place / "done").touch()
        return place / "out"

    def _at_hand(self, given: Input) -> Path | None:
        here, copy = Path(given.path), self.scratch / hash_text(given.path) / "out"
        if not all(map(_is_inside, [given.path, *given.sha256])):
            return None
        for path in (here, copy):
            if path.exists() and hash_files(path) == given.sha256:
                return path
        pulled = {name: self.store.find(f"{given.path}/{name}", sha256) for name, sha256 in given.sha256.items()}
        if not pulled or None in pulled.values():
            return None
        for name, content in pulled.items():
            write_file(content or b"", copy / name)
        return copy

    def _find(self, given: Input, remake: Callable[..., None] | None = None, earlier: Steps | None = None) -> Path:
        if found := self._at_hand(given):
            return found
        here = Path(given.path)
        step, name = Step.within(self.scratch / hash_text(given.path)), here.name.rpartition("-")[0]
        if remake:
            remake(**self.arguments(self._maker(given), remake, earlier), step=step)
        elif given.recipe and here.parent.name == "resources" and name in self.sources:
            fetch(FetchSettings.model_validate({"name": name, "source": self.sources[name]}), step)
        if hash_files(step.out) != given.sha256:
            raise _absent(given)
        return step.out

    def arguments(
        self, receipt: Receipt, function: Callable[..., None], earlier: Steps | None = None
    ) -> dict[str, Any]:
        """What the step was called with. `earlier` names cheap steps that can make its inputs again."""
        return _arguments(receipt, function, lambda key, given: self._find(given, (earlier or {}).get(key)))


def _arguments(receipt: Receipt, function: Callable[..., None], find: Callable[[str, Input], Path]) -> dict[str, Any]:
    hints = get_type_hints(function)
    arguments: dict[str, Any] = {key: None for key, hint in hints.items() if hint == Path | None}
    for key, inputs in receipt.inputs.items():
        paths = [find(key, given) for given in inputs]
        arguments[key] = paths if hints[key] == list[Path] else paths[0]
    return arguments | ({"settings": hints["settings"].model_validate(receipt.settings)} if "settings" in hints else {})


def _made_by(receipt: Receipt) -> Input:
    return Input(path=receipt.folder, recipe=receipt.recipe, sha256=receipt.outputs)


def _is_inside(path: str) -> bool:
    return not Path(path).is_absolute() and ".." not in Path(path).parts


def _absent(given: Input) -> UserError:
    return UserError(
        f"This needs {given.path} exactly as the run had it. Run the command in the checkout that made the run, or "
        "after `./run dvc pull` from its makers' remote; the run's manifest has DVC's hash of each file."
    )


@dataclass(frozen=True)
class Spot:
    """What a study declares in its spot_check.py, so that some of its rows can be made again."""

    table: str
    # The columns that tell one job's rows apart.
    key: list[str]
    # Column: how far a value made again may be from the published one.
    tolerances: dict[str, float]
    # The rows that can be made again at little cost.
    candidates: Callable[[pd.DataFrame], pd.DataFrame]
    # Makes again at least the given rows of the job that left the receipt.
    rerun: Callable[[pd.DataFrame, Receipt, Lineage], pd.DataFrame]
    # For a study that trains: whether the checkpoint behind a job's rows is gone, so that `rerun` trains it again.
    must_train: Callable[[Receipt, Lineage], bool] = lambda *_: False
    # What then takes the place of `tolerances`.
    retrained: dict[str, float] = field(default_factory=dict)
