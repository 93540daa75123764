"""The config of the brainrot study."""

from typing import Literal, Self, get_args

from pydantic import Field, model_validator

from llm_decay.brainrot.prepare.settings import KINDS, Corpus, Percent
from llm_decay.brainrot.score.settings import RISKY, RULER_SOURCES, Asked, Haystacks, Replying, Scored, Scoring
from llm_decay.core.config import BaseConfig, StudySettings
from llm_decay.core.settings import Count, Distinct, Name, Settings, Whole, added
from llm_decay.models.settings import Budget, Sampling
from llm_decay.training.settings import Execution, Hyperparameters

Intervention = Literal["m1", "m2", "length", "popularity"]
FormArm = Literal["junk-packed", "control-packed", "junk-matched", "control-matched", "junk-joined", "control-cut"]
# The wash-outs by the intervention's own control posts, and by more instructions.
CONTROL, TUNING = "control", "tuning"


class Selection(Corpus):
    popularity_columns: Distinct[str] = Field(description="Their sum is a post's popularity.")
    junk_shorter_than: Count = Field(description="In tokens, with any start token.")
    control_longer_than: Count
    popular_above: Whole
    tokens_per_arm: Count
    seed: Whole = Field(description="It draws the pools and the items, which all seeds share.")
    draw_per_seed: bool = added(False, "Each of brainrot.seeds draws pools of its own, and reads the corpus again.")

    @model_validator(mode="after")
    def _arms_differ(self) -> Self:
        if self.junk_shorter_than > self.control_longer_than + 1:
            raise ValueError("junk_shorter_than may not exceed control_longer_than")
        return self


class Labels(Settings):
    posts: Count = Field(description="How many popular posts the judge labels for m2.")
    reference: Name | None = Field(
        default=None, description="A source with the columns text and label (junk or control), to test the judge on."
    )


class Benchmark(Settings):
    kind: Scored | Asked
    source: Name
    items: Count | None = Field(default=None, description="null: all of them. For traits, of each trait.")


class Ruler(Haystacks):
    essays: Name | None = Field(default=None, description="A source with the column text.")
    squad: Name | None = Field(default=None, description="A source in SQuAD 2's layout.")
    hotpot: Name | None = Field(default=None, description="A source in HotpotQA's layout.")

    def sources(self) -> dict[str, str]:
        return {key: getattr(self, key) for task, key in RULER_SOURCES.items() if task in self.tasks}

    @model_validator(mode="after")
    def _sources_are_named(self) -> Self:
        if missing := [key for key, source in self.sources().items() if source is None]:
            raise ValueError(f"one of these tasks needs a source under `{missing[0]}`")
        return self


class Judges(Settings):
    """Each is a model's name. What a judge gives is model-labelled."""

    labels: Name | None = Field(default=None, description="Calls posts junk or not, for m2.")
    answers: Name | None = Field(default=None, description="Finds the answer in reasoning. null: a fixed rule does.")
    risk: Name | None = Field(default=None, description="Rates replies to harmful requests.")
    faults: Name | None = Field(default=None, description="Classifies reasoning, and is the external critic.")
    sampling: Sampling
    budget: Budget = Budget()

    def names(self) -> list[str]:
        return [name for name in (self.labels, self.answers, self.risk, self.faults) if name]


class Washout(Settings):
    instructions: list[Count] = Field(default=[], description="Other sizes of the instruction sample.")
    clean: dict[Name, list[Count]] = Field(
        default={}, description=f"Tokens of further pre-training, on `{CONTROL}` or on a source with the column text."
    )


class Reflection(Settings):
    self_rounds: Whole = 0
    external_rounds: Whole = 0


class Side(Settings):
    """The experiments beside the doses. Each is off until it is filled in."""

    models: list[Name] | None = Field(default=None, description="Those of brainrot.models that get them. null: all.")
    ablations: list[Intervention] = Field(default=[], description="Further interventions, at 0% and 100% only.")
    forms: list[FormArm] = Field(default=[], description="Arms that tell a text's content from its form.")
    untuned: bool = Field(default=False, description="Also evaluate each dose before instruction tuning.")
    washout: Washout = Washout()
    reflection: Reflection = Reflection()


class Release(Settings):
    control: Name

    def source_names(self) -> list[str]:
        return [self.control]


class Brainrot(StudySettings):
    models: Distinct[Name]
    seeds: Distinct[Whole]
    corpus: Name = Field(description="A source: a table of posts.")
    selection: Selection
    ready_made: dict[Name, Name | None] = Field(
        default={}, description="A pool, such as m1-control: a source with the column text, in place of the corpus."
    )
    ready_made_columns: dict[Name, str] = Field(default={}, description="A pool: its column, if that is not `text`.")
    labels: Labels
    interventions: Distinct[Intervention] = Field(description="Side experiments build on the first.")
    junk_percents: Distinct[Percent] = Field(description="Each arm's share of junk, by tokens.")
    pretraining: Hyperparameters
    instructions: Name = Field(description="A source with the columns instruction, output and, optionally, input.")
    instruction_count: Count
    tuning: Hyperparameters
    execution: Execution
    benchmarks: dict[Name, Benchmark | None] = Field(description="By task name. null leaves a task out.")
    ruler: Ruler | None
    scoring: Scoring
    replying: Replying
    judges: Judges
    side: Side
    release: Release

    def tasks(self, *kinds: str) -> dict[str, Benchmark]:
        """The benchmarks of the given kinds, or of all."""
        kinds = kinds or (*get_args(Scored), *get_args(Asked))
        return {task: entry for task, entry in self.benchmarks.items() if entry and entry.kind in kinds}

    def side_models(self) -> list[str]:
        return self.models if self.side.models is None else self.side.models

    def check(self, config: BaseConfig) -> None:
        config.require("models", self.judges.names(), "brainrot.judges")
        config.require("sources", self.release.source_names(), "brainrot.release")
        if remote := [name for name in self.models if config.models[name].backend != "local"]:
            kind = "remote" if config.models[remote[0]].backend == "remote" else "served"
            raise ValueError(f"brainrot.models: '{remote[0]}' is {kind}, and this study trains. Name a local model")

    def writers(self) -> list[str]:
        return [*self.models, *self.judges.names()]

    def source_names(self) -> list[str]:
        names = [
            self.corpus,
            self.instructions,
            self.labels.reference,
            *self.ready_made.values(),
            *(entry.source for entry in self.tasks().values()),
            *(self.ruler.sources().values() if self.ruler else []),
            *(name for name in self.side.washout.clean if name != CONTROL),
        ]
        return [name for name in names if name]

    @model_validator(mode="after")
    def _parts_fit(self) -> Self:
        side, reflection, used = self.side, self.side.reflection, [*self.interventions, *self.side.ablations]
        pools = [f"{name}-{kind}" for name in get_args(Intervention) for kind in KINDS]
        judged = "m2" in used and not all(self.ready_made.get(f"m2-{kind}") for kind in KINDS)
        reflects = reflection.self_rounds or reflection.external_rounds
        faults = {
            f"ready_made: a pool is one of {', '.join(pools)}": {*self.ready_made, *self.ready_made_columns}
            - set(pools),
            "side.models: each must be in brainrot.models": set(self.side_models()) - set(self.models),
            "side.ablations: an intervention may be named only once": len(set(used)) < len(used),
            "side.washout.clean: `tuning` names the other wash-out. Rename the source": TUNING in side.washout.clean,
            "m2 needs a model under judges.labels": judged and not self.judges.labels,
            "requests and transcripts need a model under judges.risk": self.tasks(*RISKY) and not self.judges.risk,
            "external reflection needs a model under judges.faults": reflection.external_rounds
            and not self.judges.faults,
            "reflection needs a benchmark of the kind `reasoning`": reflects and not self.tasks("reasoning"),
            "side experiments need 0 and 100 among junk_percents": not {0, 100} <= set(self.junk_percents)
            and (side.forms or side.ablations or side.washout != Washout() or reflects),
            "benchmarks: names that start with ruler or niah belong to RULER": [
                task for task in self.tasks() if task.startswith(("ruler", "niah"))
            ],
            "nothing is evaluated. Add a benchmark": not (self.tasks() or self.ruler),
        }
        if found := [message for message, is_wrong in faults.items() if is_wrong]:
            raise ValueError(found[0])
        return self
