"""Everything that decides one training run. These are plain dataclasses, so the trainer runs without pydantic."""

import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, fields, is_dataclass
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from llm_decay.core.merging import merged

T = TypeVar("T")

Place = Literal["thousands", "hundreds", "tens", "units"]
PLACES: tuple[Place, ...] = get_args(Place)


@dataclass(frozen=True)
class _Part:
    def _require(self, least: float, *names: str, below: float = math.inf) -> None:
        for name in names:
            if (value := getattr(self, name)) is not None and not least <= value < below:
                limit = f" and below {below:g}" if below < math.inf else ""
                raise ValueError(f"{name} must be at least {least:g}{limit} (got {value})")


@dataclass(frozen=True)
class Task(_Part):
    name: Literal["addition", "multiplication", "comparison", "sorting"] = "addition"
    # Of a sum or a product. A sum may also have an order of its places, such as 2143, where 1 is the thousands.
    format: str = "plain"
    # Addition. A padded prompt has three digits in each operand, and no plus signs.
    operands: int = 4
    prompt: Literal["raw", "padded"] = "raw"
    scratchpad: Literal["D", "D+A"] | None = None
    randomised: Place | None = None
    masked: Place | None = None
    # Multiplication: the most digits of the long factor.
    digits: int = 40
    # Sorting.
    sampling: Literal["balanced", "uniform"] = "balanced"

    def __post_init__(self) -> None:
        self._require(2, "operands", below=5)
        self._require(1, "digits")
        permuted = self.name == "addition" and sorted(self.format) == list("1234")
        if self.format not in ("plain", "reversed") and not permuted:
            raise ValueError(
                f"format must be plain, reversed or, for a sum, an order such as '2143' (got {self.format})"
            )
        own = {"addition": ["format", "operands", "prompt", "scratchpad", "randomised", "masked"]}
        own |= {"multiplication": ["format", "digits"], "comparison": [], "sorting": ["sampling"]}
        for field in fields(self)[1:]:
            if field.name not in own[self.name] and getattr(self, field.name) != field.default:
                raise ValueError(f"{field.name} means nothing in {self.name}. Remove it")


@dataclass(frozen=True)
class Splits(_Part):
    train: int
    test: int
    seed: int
    validation: int = 0
    # The size of each special test set. Those on which length and digits conflict get three times as many.
    special: int = 1000
    # Fresh sums for mutual information. 0 measures none.
    information: int = 0
    # Whether held-out examples are kept out of the training set. Sums always are.
    disjoint: bool = True

    def __post_init__(self) -> None:
        self._require(1, "train", "test", "special")
        self._require(0, "seed", "validation", "information")


@dataclass(frozen=True)
class Architecture(_Part):
    layers: int
    heads: int
    width: int
    block_size: int
    dropout: float
    positions: Literal["learned", "rope", "t5"] = "learned"
    activation: Literal["gelu", "relu"] = "gelu"
    # Whether the output layer is the token embedding.
    tied: bool = True

    def __post_init__(self) -> None:
        self._require(1, "layers", "heads", "width", "block_size")
        self._require(0, "dropout", below=1)
        if self.width % (self.heads * (2 if self.positions == "rope" else 1)):
            raise ValueError("width must be a multiple of heads, and with rope an even multiple")


@dataclass(frozen=True)
class Optimisation(_Part):
    steps: int
    batch_size: int
    learning_rate: float
    warmup_steps: int
    betas: tuple[float, float]
    weight_decay: float
    # The paper's loss covers the prompt too.
    loss_on: Literal["all", "answer"]
    # After the warm-up: down to a tenth of the peak, or level.
    schedule: Literal["cosine", "constant"] = "cosine"
    # Muon trains the blocks' matrices at muon_rate, and leaves the rest to AdamW.
    optimiser: Literal["adamw", "muon"] = "adamw"
    muon_rate: float = 0.01
    # If set, a row of a batch is this many tokens from anywhere in the joined examples.
    window: int | None = None
    # Whether to use torch.compile, which needs a C++ compiler on a CPU. null: only on a GPU.
    compile: bool | None = None

    def __post_init__(self) -> None:
        self._require(1, "steps", "batch_size", "window")
        self._require(0, "warmup_steps", "weight_decay")
        self._require(1e-12, "learning_rate", "muon_rate")
        if not all(0 <= beta < 1 for beta in self.betas):
            raise ValueError("betas must be at least 0 and below 1")
        if self.window and self.loss_on != "all":
            raise ValueError("a window cuts examples anywhere, so it needs loss_on: all")


@dataclass(frozen=True)
class Testing(_Part):
    every: int
    # 0 is greedy.
    temperature: float
    # Up to the step early_until, tests are early_every steps apart.
    early_every: int = 1
    early_until: int = 0
    # null: as many as the longest answer has.
    new_tokens: int | None = None

    def __post_init__(self) -> None:
        self._require(1, "every", "early_every", "new_tokens")
        self._require(0, "temperature", "early_until")

    def is_due(self, step: int) -> bool:
        return step % (self.early_every if step <= self.early_until else self.every) == 0


@dataclass(frozen=True)
class Hyperparameters(_Part):
    arm: str
    # Says which figure shows the arm.
    group: Literal["main", "ablation", "control", "scratchpad", "order"]
    seed: int
    task: Task
    data: Splits
    model: Architecture
    training: Optimisation
    evaluation: Testing
    # A source of weights to tune, in place of a new transformer of the shape in `model`.
    pretrained: str | None = None
    checkpoint_seconds: float = 120

    def __post_init__(self) -> None:
        self._require(0, "seed", "checkpoint_seconds")
        if self.task.name != "addition" and (self.group in ("ablation", "scratchpad", "order") or self.pretrained):
            raise ValueError("only addition has ablations, scratchpads, an order of digits and pretrained models")
        if self.training.batch_size > self.data.train:
            raise ValueError(
                f"a batch of {self.training.batch_size} needs at least as many examples, and there are "
                f"{self.data.train}. Raise data.train"
            )
        if self.training.window and self.task.masked:
            raise ValueError("a masked digit cannot be found in a window. Drop one of the two")
        plain_steps = not self.training.window and self.training.optimiser == "adamw"
        if self.pretrained and (self.task.masked or self.data.information or not plain_steps):
            raise ValueError("a pretrained model takes no masked digit, mutual information, window or Muon")

    @property
    def name(self) -> str:
        return f"{self.arm}-seed{self.seed}"


def hyperparameters_of(study: Mapping[str, Any], arm: str, seed: int) -> Hyperparameters:
    """One arm of the config's section `arithmetic`: the shared settings, with the arm's changes on top."""
    if arm not in study["arms"]:
        raise ValueError(f"the arm '{arm}' has no entry under arms")
    shared = {part: study.get(part, {}) for part in ("task", "data", "model", "training", "evaluation")}
    try:
        return build(
            Hyperparameters, merged({"group": "main", **shared}, study["arms"][arm]) | {"arm": arm, "seed": seed}
        )
    except ValueError as error:
        raise ValueError(f"in the arm '{arm}', {error}") from None


def build(kind: type[T], given: Any, where: str = "") -> T:
    """A dataclass from YAML's values. Numbers may come as text: `--config` passes them so, and YAML reads 1e-5 so."""
    if not isinstance(given, Mapping):
        raise ValueError(f"{where.rstrip('.')} must hold `key: value` lines")
    hints = get_type_hints(kind)
    if unknown := [key for key in given if key not in hints]:
        raise ValueError(f"{where}{unknown[0]}: unknown key; remove it or correct its spelling")
    if missing := [name for name in hints if name not in given and not hasattr(kind, name)]:
        raise ValueError(f"{where}{missing[0]} is missing")
    return kind(**{key: _value(hints[key], value, f"{where}{key}") for key, value in given.items()})


def _value(hint: Any, value: Any, where: str) -> Any:
    options = get_args(hint)
    if type(None) in options:
        return None if value in (None, "null") else _value(options[0], value, where)
    if isinstance(hint, type) and is_dataclass(hint):
        return build(hint, value, f"{where}.")
    if get_origin(hint) is tuple and isinstance(value, list | tuple) and len(value) == len(options):
        return tuple(_value(option, entry, where) for option, entry in zip(options, value, strict=True))
    if get_origin(hint) is Literal and value in options:
        return value
    if hint is bool and str(value).lower() in ("true", "false"):
        return str(value).lower() == "true"
    if hint in (int, float, str) and isinstance(value, str | int | float):
        with suppress(ValueError):
            return hint(str(value))
    expected = " or ".join(options) if get_origin(hint) is Literal else _IN_WORDS.get(hint, "two numbers")
    raise ValueError(f"{where}: expected {expected} (got {value!r})")


_IN_WORDS = {int: "a whole number", float: "a number", str: "a name", bool: "true or false"}
