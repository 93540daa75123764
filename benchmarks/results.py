"""One row of results/benchmarks.csv."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Result:
    name: str
    ours: float
    baseline: float
    unit: str
    detail: str

    def row(self) -> dict[str, object]:
        return {"name": self.name, "ratio": self.ours / self.baseline, **vars(self)}
