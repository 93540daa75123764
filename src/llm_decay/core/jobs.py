"""Jobs and their recipes."""

import json
import shlex
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from llm_decay.core.adapters import base_of, is_adapter
from llm_decay.core.code import code_of
from llm_decay.core.errors import UserError
from llm_decay.core.hashing import RECEIPT, WORTH_REMEMBERING, files_of, hash_file, hash_value
from llm_decay.core.layout import CACHE
from llm_decay.core.receipt import Receipt, read_receipt
from llm_decay.core.recipes import version_of
from llm_decay.core.settings import AS_RELEASED, FOR_RECIPE, Settings

Inputs = Mapping[str, "Job | Path | Sequence[Job | Path] | None"]


@dataclass(frozen=True, eq=False)
class Job:
    """One run of scripts/<step>.py. The rule of the same name runs it."""

    step: str
    # The folder for the outputs or, if the job has a `name`, the folder in which it gets its own.
    place: Path
    # Costly jobs have one. Their folder is <name>-<recipe>, so results of other recipes stay beside it.
    name: str | None = None
    settings: Settings | None = None
    inputs: Inputs = field(default_factory=dict)
    # Where the receipt goes, if not beside the outputs.
    receipt_apart: Path | None = None
    # For a job that shares its folder with others: the file that later jobs read.
    main: str | None = None
    keep: Path | None = None
    loads: tuple[str, ...] = ()
    gpus: int = 0
    # Jobs that must have succeeded before this one starts. It reads none of them, and they are not in its recipe.
    after: "tuple[Job, ...]" = ()
    # What the recipe has in place of settings that are plain dicts, and so have lost their `no_effect` marks.
    shaping: Any = None
    # Its inputs that are files of this project's own making. Any other file must be a source, to be passed on.
    ours: tuple[str, ...] = ()
    # Whether it holds harmful requests. Nothing that is made from them is passed on.
    harmful: bool = False

    @property
    def is_costly(self) -> bool:
        """Whether recipes.lock gives its step a version."""
        return bool(self.name) and self.step != "fetch"

    def each_input(self) -> "list[tuple[str, Job | Path]]":
        listed = {key: given if isinstance(given, Sequence) else [given] for key, given in self.inputs.items()}
        return [(key, given) for key, values in listed.items() for given in values if given is not None]

    def upstream(self) -> "list[Job]":
        return [given for _, given in self.each_input() if isinstance(given, Job)]

    @cached_property
    def recipe(self) -> str:
        """The hash of the settings that shape the result, of the inputs, and of the code or its version."""
        settings = self.settings.model_dump(mode="json", context=FOR_RECIPE) if self.settings else None
        if self.step == "fetch":
            # Pinned bytes are the same whatever code fetched them.
            return hash_value(settings)[:12]
        inputs = [
            (key, given.recipe if isinstance(given, Job) else _content(given)) for key, given in self.each_input()
        ]
        if not self.name:
            return hash_value([self.step, self.shaping or settings, inputs, code_of(self.step, self.loads)])[:12]
        # The release ffb9a06 hashed every setting, and what it made stays current.
        whole = self.settings.model_dump(mode="json", context=AS_RELEASED) if self.settings else None
        recipes = [hash_value([self.step, one, inputs, version_of(self.step)])[:12] for one in (settings, whole)]
        return next((recipe for recipe in recipes if (self.place / f"{self.name}-{recipe}").is_dir()), recipes[0])

    @cached_property
    def folder(self) -> Path:
        return self.place / f"{self.name}-{self.recipe}" if self.name else self.place

    @cached_property
    def receipt(self) -> Path:
        return self.receipt_apart or self.folder / RECEIPT

    @property
    def product(self) -> Path:
        return self.folder / self.main if self.main else self.folder

    def options(self) -> str:
        """The job's arguments to its script, quoted for a shell."""
        words = {"out": self.folder, "receipt": self.receipt_apart, "keep": self.keep, "recipe": self.recipe}
        pairs = [(key, given.product if isinstance(given, Job) else given) for key, given in self.each_input()]
        settings = self.settings.model_dump_json() if self.settings else None
        everything = [*pairs, *words.items(), ("settings", settings)]
        return shlex.join(f"--{key}={value}" for key, value in everything if value is not None)

    @cached_property
    def recorded(self) -> Receipt | None:
        """The job's receipt, as it stood when first asked for."""
        return read_receipt(self.receipt) if self.receipt.exists() else None


def walk(last: Iterable[Job], stops_at: Callable[[Job], bool] = lambda job: False) -> list[Job]:
    """These jobs and all before them, each once. One at which it stops is left out, and leads to no other."""
    found: dict[Path, Job] = {}
    waiting = list(last)
    while waiting:
        if (job := waiting.pop()).receipt not in found and not stops_at(job):
            found[job.receipt] = job
            waiting += [*job.upstream(), *job.after]
    return list(found.values())


def _content(path: Path) -> list[str]:
    """What a file or folder holds, whatever it is called and wherever it lies."""
    if not path.exists():
        raise UserError(f"{path} does not exist. Restore it, or correct the config entry that names it.")
    hashes = {name: _remembered_hash(file) for name, file in files_of(path).items()}
    if is_adapter(path) and isinstance(base := base_of(path)[0], Path):
        return [json.dumps(hashes), *_content(base)]
    return [path.suffix, *hashes.values()] if path.is_file() else [json.dumps(hashes)]


def _remembered_hash(file: Path) -> str:
    """A user's weights or corpus would otherwise be read in full every time the workflow starts."""
    status = file.stat()
    if status.st_size < WORTH_REMEMBERING:
        return hash_file(file)
    note = CACHE / "hashes" / hash_value([str(file.resolve()), status.st_size, status.st_ctime_ns])
    if not note.exists() or len(note.read_text()) != 64:
        note.parent.mkdir(parents=True, exist_ok=True)
        note.write_text(hash_file(file))
    return note.read_text()
