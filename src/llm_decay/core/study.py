"""A study, as the workflow, the audit and the profile know it. docs/extending.md has an example."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from llm_decay.core.config import BaseConfig, StudySettings
from llm_decay.core.cost import Work
from llm_decay.core.findings import Finding
from llm_decay.core.jobs import Job
from llm_decay.core.planner import Planner
from llm_decay.core.sizes import Sizes


@dataclass(frozen=True)
class ProfileTest:
    """A study's part in `llm-decay profile`."""

    name: str
    # The module whose `section` gives its measures, and the one that reads the user's own material for it.
    section: str
    material: str | None = None
    figure: str | None = None
    # The steps whose texts the section's `examples` reads. One of them is given the model's weights.
    texts: tuple[str, ...] = ()


@dataclass(frozen=True)
class Study:
    """A part that needs pandas or torch is given as its module's name, so that the Snakefile imports neither."""

    name: str
    # Its section of the config.
    settings: type[StudySettings]
    # The jobs that write its rows, as tables called <name>_*.csv.
    plan: Callable[[Planner], list[Job]]
    # The module whose `analyse` turns rows into estimates, and whose `headline` picks DVC's metrics from those.
    estimates: str
    # The figure F is drawn from the table <name>_F, by `draw` in the study's figures/F.py.
    figures: Callable[[BaseConfig], list[str]]
    # What one job puts through a model.
    cost: Callable[[Any, BaseConfig, Sizes], Work] = lambda *_: Work()
    # The module whose SPOT makes some rows again.
    spot_check: str | None = None
    # The modules that analyse the paper's printed numbers and its released data, and the jobs that summarise those.
    printed: str | None = None
    reanalysis: str | None = None
    release_plan: Callable[[Planner], list[Job]] | None = None
    profile: ProfileTest | None = None
    # The scales at which it has a DVC stage.
    scales: tuple[str, ...] = ("quick", "cpu", "paper")
    # For a study of our own: those whose jobs it uses, and the config that it gives them.
    builds_on: tuple["Study", ...] = ()
    derived: Callable[[BaseConfig], BaseConfig] = lambda config: config
    # For `llm-decay doctor`: what the jobs that are due need of this machine, beside sources, models, GPUs and disk.
    requirements: Callable[[list[Job], BaseConfig], Iterable[Finding]] = lambda *_: ()
    # The module whose TABLES make, from the rows, tables that claims read and that no run stores.
    tables: str | None = None
    # The module whose NULLS its claims can name, beside those that suit any study.
    nulls: str | None = None
    # For `llm-decay power`: the steps whose cost grows with a kind of unit, where that is not all of them.
    steps_of_unit: Mapping[str, tuple[str, ...]] = field(default_factory=dict, hash=False)
    # The part, such as a seed or a model, that a job of `plan` belongs to. None: the last part that it reads, or else
    # the first. A run is published part by part, in the order in which `plan` first names them.
    part_of: Callable[[Job], str | None] = lambda job: job.name
    # Further parts of the design, which `plan` has no job for yet, as they are made elsewhere.
    unplanned: Callable[[BaseConfig], list[str]] = lambda config: []
    # For `llm-decay vary`, keys of the config: of its "temperature", its "seeds" and its "starting texts", and the
    # section that lists its "models".
    varies: Mapping[str, tuple[str, ...]] = field(default_factory=dict, hash=False)
    # The module that `llm-decay show` asks for its transcripts.
    transcripts: str | None = None
    # The module that makes its rows from scores that other code wrote, for `llm-decay compare`.
    outside: str | None = None

    def analysis(self, kind: str) -> str | None:
        """The module for a kind of `Analysis`."""
        return {"analysis": self.estimates, "printed": self.printed, "reanalysis": self.reanalysis}[kind]
