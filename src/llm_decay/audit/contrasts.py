"""Computes what a claim's test asks of a run's tables."""

import math
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from itertools import chain

import pandas as pd

from llm_decay.audit.claims import Claim, Fitted, Floor, Mean, Number, Paired, Range, Test, Trend, Where
from llm_decay.audit.evidence import PublishedRun
from llm_decay.core.errors import UserError
from llm_decay.core.tables import Tables
from llm_decay.stats.estimate import Estimate
from llm_decay.stats.means import clustered_mean, paired
from llm_decay.stats.regression import trend


class NotTested(Exception):
    """The run cannot test the claim. The message says why."""


class Absent(NotTested):
    """The run does not have the experiment that the claim is about."""


def check_columns(claims: Iterable[Claim], runs: Sequence[PublishedRun]) -> None:
    """A misspelt column would pass for `not tested`. One unlike any in the table may be that of a run to come."""
    for claim, check, test in ((one, *entry) for one in claims for entry in one.tests().items()):
        own = [run.tables for run in runs if run.manifest.check == check and run.part(claim.study)]
        for table, column in _columns(test):
            present = {name for tables in own for name in tables.get(table, [])}
            if column not in present and (meant := get_close_matches(column, present, 1, 0.7)):
                raise UserError(
                    f"The claim {claim.id} names the column '{column}', which {table} does not have. "
                    f"Did you mean '{meant[0]}'? Correct it in config/claims/{claim.study}.yaml."
                )


def _columns(test: Test) -> Iterator[tuple[str, str]]:
    sides = [getattr(test, side, None) or {} for side in ("where", "plus", "minus", "divided_by")]
    named = [] if isinstance(test, Fitted) else [getattr(test, key, None) for key in ("column", "unit", "x")]
    yield from ((test.table, column) for column in chain(*sides, filter(None, named)))
    if floor := getattr(test, "floor", None):
        yield from ((floor.table or test.table, column) for column in [*floor.where, floor.column or test.column])


def estimate(test: Test, tables: Tables) -> Estimate:
    rows = select(_table(tables, test.table), test.where)
    try:
        found = _contrast(test, rows)
        if isinstance(test, Mean | Paired | Trend) and test.floor:
            _check_floor(test.floor, test, tables)
    except KeyError as error:
        raise NotTested(f"The table {test.table} has no column {error}.") from error
    return Estimate(test.offset + test.factor * found.value, abs(test.factor) * found.se, found.df, found.n)


def _table(tables: Tables, name: str) -> pd.DataFrame:
    if name not in tables:
        raise Absent(f"The run has no table {name}.")
    return tables[name]


def select(rows: pd.DataFrame, where: Where, may_be_empty: bool = False) -> pd.DataFrame:
    """The conditions apply in their order, so `last` means the last among the rows that are left."""
    for column, wanted in where.items():
        if column not in rows:
            raise NotTested(f"The table has no column '{column}'.")
        values = rows[column]
        if isinstance(wanted, Range):
            above, below = (
                (-math.inf if wanted.above is None else wanted.above),
                (math.inf if wanted.below is None else wanted.below),
            )
            rows = rows[values.between(above, below, inclusive="neither")]
        elif wanted in ("first", "last") and pd.api.types.is_numeric_dtype(values):
            rows = rows[values == (values.min() if wanted == "first" else values.max())]
        else:
            rows = rows[values.isin(wanted if isinstance(wanted, list) else [wanted])]
        if rows.empty and not may_be_empty:
            raise Absent(f"The run has no rows with {column} = {wanted}.")
    return rows


def _contrast(test: Test, rows: pd.DataFrame) -> Estimate:
    match test:
        case Number():
            value = _aggregate(test, rows, test.plus)
            if test.minus is not None:
                value -= _aggregate(test, rows, test.minus)
            if test.divided_by is not None:
                divisor = _aggregate(test, rows, test.divided_by)
                value = value / divisor if divisor else math.nan
            return Estimate(value, math.nan, math.nan, 0)
        case Mean():
            return clustered_mean(rows[test.column], rows[test.unit])
        case Paired():
            plus, minus = (
                select(rows, side).groupby(test.unit)[test.column].mean() for side in (test.plus, test.minus)
            )
            return paired(*plus.align(minus))
        case Trend():
            return trend(rows[test.x], rows[test.column], rows[test.unit])
        case Fitted():
            row = _only(rows)
            return Estimate(row["estimate"], row["se"], row["df"], int(row["n"]))


def _aggregate(test: Number, rows: pd.DataFrame, where: Where) -> float:
    chosen = select(rows, where, may_be_empty=test.aggregate == "count")
    return float(_only(chosen)[test.column] if test.aggregate == "only" else chosen[test.column].agg(test.aggregate))


def _only(rows: pd.DataFrame) -> pd.Series:
    if len(rows) != 1:
        raise NotTested(f"The claim asks for one row, and {len(rows)} match.")
    return rows.iloc[0]


def _check_floor(floor: Floor, test: Mean | Paired | Trend, tables: Tables) -> None:
    rows = select(_table(tables, floor.table or test.table), floor.where)
    level = clustered_mean(rows[floor.column or test.column], rows[test.unit])
    if level.interval()[0] <= floor.at:
        raise NotTested(f"{floor.reason} ({level.value:.3g}, against a floor of {floor.at:g}).")
