"""The base of every part of the config, and the types that the parts share."""

from collections.abc import Hashable
from copy import deepcopy
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, TypeVar

import yaml
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    WrapSerializer,
    model_validator,
)

from llm_decay.core.errors import UserError

T = TypeVar("T", bound=Hashable)
_LARGEST_YAML = 1_000_000
# The context of `model_dump` that hides the settings marked `no_effect`.
FOR_RECIPE = "recipe"
# The context for the recipe that the release ffb9a06 would have given: it hashed every setting that it had.
AS_RELEASED = "as released"


class Settings(BaseModel):
    """Unknown keys are errors. Numbers may come as text: `--config` passes them so, and YAML reads 1e-5 so."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _read_null(cls, given: Any) -> Any:
        return _with_nulls(given)


def _with_nulls(given: Any) -> Any:
    """On Snakemake's command line, `null` is text too."""
    if isinstance(given, dict):
        return {key: None if value == "null" else _with_nulls(value) for key, value in given.items()}
    return given


def _not_boolean(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("expected a number, not true or false")
    return value


def _distinct(values: list[T]) -> list[T]:
    if len(set(values)) < len(values):
        raise ValueError("each value may appear only once")
    return values


def no_effect(stand_in: Any) -> WrapSerializer:
    """Marks a setting that changes no result. A recipe has `stand_in` in its place, whatever its value."""
    return WrapSerializer(lambda value, dump, info: stand_in if info.context == FOR_RECIPE else dump(value))


def added(default: object, description: str) -> Any:
    """A setting that a release lacked. At its default it is in no recipe, so that release's results stay current."""
    return Field(default=default, description=description, exclude_if=lambda value: value == default)


Whole = Annotated[int, BeforeValidator(_not_boolean), Field(ge=0)]
Count = Annotated[Whole, Field(gt=0)]
Amount = Annotated[float, BeforeValidator(_not_boolean), Field(ge=0)]
Positive = Annotated[Amount, Field(gt=0)]
Share = Annotated[Amount, Field(le=1)]
# Names go into paths and commands.
Name = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9._-]*$", max_length=80)]
Distinct = Annotated[list[T], Field(min_length=1), AfterValidator(_distinct)]


class _Loader(yaml.SafeLoader):
    """PyYAML lets the last of two equal keys win, which would drop a user's setting without a word."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    raise yaml.MarkedYAMLError(problem=f"'{key.value}' is set twice", problem_mark=key.start_mark)
                seen.add(key.value)
        return super().construct_mapping(node, deep)


@lru_cache(maxsize=32)
def _parse(text: bytes) -> Any:
    return yaml.load(text, Loader=_Loader)


def read_yaml(path: Path) -> Any:
    if path.stat().st_size > _LARGEST_YAML:
        raise UserError(
            f"{path.name} is larger than {_LARGEST_YAML // 10**6} MB, which is the limit for YAML. Shorten it."
        )
    try:
        return deepcopy(_parse(path.read_bytes()))
    except yaml.YAMLError as error:
        raise UserError(f"{path.name} is not valid YAML. Correct it and try again.\n{error}") from error
    except RecursionError as error:
        raise UserError(f"{path.name} is nested too deeply. Flatten it.") from error


def describe(error: ValidationError) -> str:
    """One line per fault, each starting with the key at fault."""
    lines = []
    for fault in error.errors():
        if fault["type"] == "default_factory_not_called":
            # It only follows from another fault.
            continue
        key = ".".join(map(str, fault["loc"]))
        problem = fault["msg"].removeprefix("Value error, ")
        if fault["type"] == "extra_forbidden":
            problem = "unknown key; remove it or correct its spelling"
        elif isinstance(fault["input"], str | int | float):
            problem += f" (got {fault['input']!r:.80})"
        lines.append(f"  {key}: {problem}" if key else f"  {problem}")
    return "\n".join(lines)
