"""What prose can ask of the evidence. docs/audit.md lists it.

`verify` may be given a stranger's checkout, so an expression runs in Jinja's sandbox, and is never handed a DataFrame.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import jinja2
import pandas as pd
from jinja2.sandbox import ImmutableSandboxedEnvironment

from llm_decay.audit import wording
from llm_decay.audit.claims import Range
from llm_decay.audit.contrasts import NotTested, select
from llm_decay.audit.evidence import PublishedRun
from llm_decay.core.errors import UserError
from llm_decay.core.merging import flattened

_UNANSWERED = (
    jinja2.TemplateError,
    NotTested,
    LookupError,
    ValueError,
    TypeError,
    ArithmeticError,
    AttributeError,
    RecursionError,
    NameError,
)


@dataclass(frozen=True)
class Result:
    """An estimate with its interval. It can be negated, or multiplied by a number."""

    estimate: float
    low: float
    high: float
    verdict: str = ""
    n: float = math.nan
    paper_value: float = math.nan
    null_pass_rate: float = math.nan
    needs: str = ""
    p_holm: float = math.nan
    smallest_effect: float = math.nan

    def __mul__(self, factor: float) -> "Result":
        low, high = sorted([factor * self.low, factor * self.high])
        return replace(self, estimate=factor * self.estimate, low=low, high=high)

    def __rmul__(self, factor: float) -> "Result":
        return self * factor

    def __neg__(self) -> "Result":
        return self * -1

    def __rpow__(self, base: float) -> "Result":
        """Of a logarithm."""
        low, high = sorted([math.pow(base, self.low), math.pow(base, self.high)])
        return replace(self, estimate=math.pow(base, self.estimate), low=low, high=high)


class Rows:
    def __init__(self, rows: pd.DataFrame) -> None:
        self._rows = rows

    def _known(self, column: str) -> str:
        """Only a name will do: pandas would call a function, and hand it the rows."""
        if not isinstance(column, str) or column not in self._rows:
            raise KeyError(column)
        return column

    def _values(self, column: str) -> "pd.Series[Any]":
        values = self._rows[self._known(column)]
        if values.empty:
            raise ValueError("no row meets these conditions")
        return values

    def where(self, /, **conditions: Any) -> "Rows":
        """As a claim's `where`."""
        for column, wanted in conditions.items():
            conditions[self._known(column)] = Range(**wanted) if isinstance(wanted, dict) else wanted
        return Rows(select(self._rows, conditions, may_be_empty=True))

    def count(self) -> int:
        return len(self._rows)

    def share(self, **conditions: Any) -> float:
        return self.where(**conditions).count() / self.count()

    def distinct(self, *columns: str) -> int:
        return len(self._rows[[self._known(column) for column in columns]].drop_duplicates())

    def mean(self, column: str) -> float:
        return float(self._values(column).mean())

    def sum(self, column: str) -> float:
        return float(self._values(column).sum())

    def min(self, column: str) -> float:
        return float(self._values(column).min())

    def max(self, column: str) -> float:
        return float(self._values(column).max())

    def only(self, column: str) -> float:
        if len(values := self._values(column).unique()) != 1:
            raise ValueError(f"these rows have {len(values)} values of {column}, and not one")
        return float(values[0])

    def interval(self, estimate: str = "estimate", low: str = "low", high: str = "high") -> Result:
        return Result(self.only(estimate), self.only(low), self.only(high))


def numbers_of(value: Any) -> list[float]:
    if isinstance(value, Result):
        return [value.estimate, value.low, value.high]
    if isinstance(value, tuple | list):
        return [one for part in value for one in numbers_of(part)]
    if not isinstance(value, int | float):
        raise TypeError(f"it gives {type(value).__name__}, and not a number")
    return [float(value)]


def like(value: Any, text: str) -> str:
    """`text`, with the value's numbers. Only a result may leave some out, namely its interval."""
    numbers, count = numbers_of(value), wording.count_numbers(text)
    if count != len(numbers) and not isinstance(value, Result):
        raise ValueError(f"'{text}' has {count} numbers, and there are {len(numbers)} to write")
    return wording.like(text, numbers)


class _Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset({"**"})

    def call_binop(self, context: Any, operator: str, left: Any, right: Any) -> Any:
        """In floats, which overflow where a power of whole numbers would never end."""
        return float(left) ** right


def _in_words(value: Any) -> Any:
    if isinstance(value, Result):
        return wording.with_interval(vars(value))
    return wording.number(value) if isinstance(value, int | float) else value


class Expressions:
    def __init__(self, runs: Sequence[PublishedRun], verdicts: pd.DataFrame) -> None:
        self._runs, self._verdicts = {run.manifest.run: run for run in runs}, verdicts
        self._engine = _Sandbox(undefined=jinja2.StrictUndefined, finalize=_in_words)
        self._engine.globals = {name: getattr(self, f"_{name}") for name in ("claim", "rows", "setting", "jobs")}
        self._engine.filters["like"] = like

    def value(self, expression: str) -> Any:
        return self._asked(expression, lambda: self._engine.compile_expression(expression, undefined_to_none=False)())

    def filled(self, text: str) -> str:
        """With each {{ expression }} put in words."""
        return str(self._asked(text, lambda: self._engine.from_string(text).render()))

    def _asked(self, text: str, answer: Any) -> Any:
        try:
            if isinstance(found := answer(), jinja2.Undefined):
                str(found)
            return found
        except _UNANSWERED as error:
            why = f"there is no {error}" if isinstance(error, KeyError) else error
            raise UserError(f"The evidence cannot answer `{text:.200}`: {why}.") from error

    def _run(self, name: str) -> PublishedRun:
        if name not in self._runs:
            raise ValueError(f"no run '{name}' is published")
        return self._runs[name]

    def _claim(self, name: str, run: str) -> Result:
        rows = self._verdicts[(self._verdicts["claim"] == name) & (self._verdicts["run"] == run)]
        if len(rows) != 1:
            raise ValueError(f"the audit has {len(rows)} verdicts on '{name}' from the run '{run}'")
        return Result(**{field: rows[field].item() for field in Result.__dataclass_fields__})

    def _rows(self, run: str, table: str, /, **conditions: Any) -> Rows:
        return Rows(self._run(run).derived[table]).where(**conditions)

    def _setting(self, run: str, key: str) -> Any:
        configs = [part.config for part in self._run(run).manifest.parts if part.config]
        return dict(flattened({config.study: config.protocol for config in configs}))[key]

    def _jobs(self, run: str, /, **conditions: Any) -> Rows:
        """A row for each receipt, with its facts."""
        rows = [
            {name: value for name, value in flattened(one.facts) if isinstance(value, str | int | float)}
            | {name: getattr(one, name) for name in ("step", "seconds", "peak_memory_mb")}
            | {"job": one.folder.rpartition("/")[2].rpartition("-")[0], "threads": one.hardware.get("threads", 1)}
            for one in self._run(run).receipts.values()
        ]
        return Rows(pd.DataFrame(rows)).where(**conditions)
