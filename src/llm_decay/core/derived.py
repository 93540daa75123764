"""A run's tables, with those that are made from them on demand."""

from collections import ChainMap
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

import pandas as pd

T = TypeVar("T")
# Raises KeyError where the run lacks the rows for its table.
Maker = Callable[["Derived"], pd.DataFrame]


class Derived(Mapping[str, pd.DataFrame]):
    """A table that the run stores is taken as it is. It alone is listed."""

    def __init__(self, stored: Mapping[str, pd.DataFrame], makers: Callable[[str], Maker | None]) -> None:
        self._stored, self._makers = stored, makers
        self._made: dict[Any, Any] = {}

    def __getitem__(self, name: str) -> pd.DataFrame:
        return self._stored[name] if name in self._stored else self.once(self._maker(name))

    def __iter__(self) -> Iterator[str]:
        return iter(self._stored)

    def __len__(self) -> int:
        return len(self._stored)

    def _maker(self, name: str) -> Maker:
        if (maker := self._makers(name)) is None:
            raise KeyError(name)
        return maker

    def once(self, make: Callable[["Derived"], T]) -> T:
        if make not in self._made:
            self._made[make] = make(self)
        found: T = self._made[make]
        return found

    def remade(self, name: str, changed: dict[str, pd.DataFrame]) -> pd.DataFrame:
        """The table as it would be with some others changed."""
        others: Any = self
        return self._maker(name)(Derived(ChainMap(changed, others), self._makers))
