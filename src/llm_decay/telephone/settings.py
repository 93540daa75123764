"""The config of the telephone study. docs/telephone.md explains it."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from llm_decay.core.config import BaseConfig, StudySettings
from llm_decay.core.settings import Amount, Count, Distinct, Name, Settings, Share, Whole, added
from llm_decay.models.settings import Budget, Sampling
from llm_decay.telephone.run.settings import Collapse, Corpus, Starts


class _OnModels(Settings):
    models: list[Name] = Field(default=[], description="Those that the study's `models` lacks are left out.")


class Temperature(_OnModels):
    temperatures: Distinct[Amount] = Field(description="The main arm stands for the study's own.")


class MoreTexts(_OnModels):
    corpora: list[Corpus] = Field(min_length=1)


class Wording(_OnModels):
    instructions: dict[Name, list[str]] = Field(description="For each task, other ways to ask for it.")


class Freedom(_OnModels):
    task: Name
    clauses: Distinct[str] = Field(description="From the least change to the most. Each follows the instruction.")


class Repeats(_OnModels):
    starts: Count = Field(description="How many of the starting texts get them.")
    repeats: Count = Field(description="How many more chains each gets, for each task.")


class Long(_OnModels):
    starts: Count = Field(description="How many of the starting texts get a longer chain, for each task.")
    generations: Count


class Entities(_OnModels):
    texts: Name = Field(description="A source: a table of starting texts that are rich in names and numbers.")
    task: Name = "rephrase"


class Experiments(Settings):
    temperature: Temperature
    base: dict[Name, Name] = Field(default={}, description="An instruction-tuned model: its base model.")
    texts: MoreTexts
    wording: Wording
    freedom: Freedom
    mixed: list[tuple[Name, Name]] = Field(default=[], description="Pairs that take turns, each going first once.")
    collapse: Collapse
    base_paragraph_tokens: Count | None = added(
        None, "A base model seldom stops. If set, its reply is its first paragraph, and this is its cap on length."
    )
    repeats: Repeats | None = added(None, "More chains from some starting texts.")
    long: Long | None = added(None, "Longer chains from some starting texts.")
    entities: Entities | None = added(None, "Chains of one task from further texts, scored for meaning alone.")
    starts: dict[Literal["temperature", "base", "wording", "freedom", "mixed"], Count] = added(
        {}, "For an experiment that takes fewer than all starting texts: how many."
    )

    @model_validator(mode="after")
    def _pairs_differ(self) -> Self:
        if same := [first for first, second in [*self.mixed, *self.base.items()] if first == second]:
            raise ValueError(f"'{same[0]}' is paired with itself. Name two models")
        if len({frozenset(pair) for pair in self.mixed}) < len(self.mixed):
            raise ValueError("mixed: each pair may appear only once, as both orders are run")
        return self


class Bayes(Settings):
    """PyMC's sampler."""

    chains: Annotated[Count, Field(ge=2)]
    draws: Annotated[Count, Field(ge=100)]
    tune: Count
    target_accept: Annotated[Share, Field(gt=0, lt=1)]
    seed: Whole


class Release(Settings):
    """The reanalysis of the authors' data, which is the same at every scale."""

    scores: Name = Field(description="A source: their scores of each text.")
    chains: Name = Field(description="A source: their chains, starting texts and stored attractors.")
    collapse: Collapse
    bayes: Bayes | None

    def source_names(self) -> list[str]:
        return [self.scores, self.chains]


class Telephone(StudySettings):
    models: Distinct[Name]
    texts: Name | None = Field(description="A source: a table of starting texts. null takes those of `corpora` alone.")
    starts: Starts
    corpora: list[Corpus] = Field(default=[], description="More starting texts, chosen to span each property.")
    tasks: Distinct[Name] = Field(description="Names of instructions.")
    instructions: dict[Name, str]
    repeats: Count
    generations: Count
    sampling: Sampling
    after_cut_off: Literal["continue", "stop"] = Field(
        description="Whether a chain goes on from a reply that hit max_new_tokens. Its later rows are flagged."
    )
    seed: Whole
    budget: Budget = Budget()
    experiments: Experiments
    toxicity_model: Name = Field(description="A source: the weights of Detoxify's `original` model.")
    embedding_model: Name | None = Field(description="A source: a sentence-transformers model. null: no similarity.")
    similarity: bool = added(True, "false: leave out how alike the chains grow, and keep embedding_model for meaning.")
    meaning: bool = added(False, "Also score each text's similarity to its chain's start, by embedding_model.")
    bayes: Bayes | None = Field(description="null fits no Bayesian model, and installs no PyMC.")
    release: Release

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        asked = [*self.tasks, *([self.experiments.freedom.task] if self.runs(self.experiments.freedom) else [])]
        asked += [entities.task] if (entities := self.experiments.entities) else []
        if unknown := [task for task in asked if task not in self.instructions]:
            raise ValueError(f"the task '{unknown[0]}' has no entry under instructions")
        if not (self.texts or self.corpora):
            raise ValueError("there are no starting texts. Set `texts`, `corpora` or both")
        if self.meaning and not self.embedding_model:
            raise ValueError("meaning needs an embedding_model")
        if entities and self.runs(entities) and not self.meaning:
            raise ValueError("experiments.entities needs `meaning: true`")
        if (long := self.experiments.long) and long.generations <= self.generations:
            raise ValueError(f"experiments.long.generations must be above the main arm's {self.generations}")
        return self

    def runs(self, experiment: _OnModels) -> list[str]:
        """A side experiment needs the model's main arm as its control."""
        return [model for model in self.models if model in experiment.models]

    def base_pairs(self) -> dict[str, str]:
        return {tuned: base for tuned, base in self.experiments.base.items() if tuned in self.models}

    def mixed_pairs(self) -> list[tuple[str, str]]:
        return [pair for pair in self.experiments.mixed if set(pair) <= set(self.models)]

    def check(self, config: BaseConfig) -> None:
        config.require("models", self.side_models(), "telephone.experiments")
        config.require("sources", self.release.source_names(), "telephone.release")

    def writers(self) -> list[str]:
        return list(dict.fromkeys([*self.models, *self.base_pairs().values()]))

    def side_models(self) -> list[str]:
        """Every model that an experiment names, whether or not it runs."""
        side = self.experiments
        optional = [side.repeats, side.long, side.entities]
        listed = filter(None, [side.temperature, side.texts, side.wording, side.freedom, *optional])
        pairs = [*side.base.items(), *side.mixed]
        return [*(model for entry in listed for model in entry.models), *(model for pair in pairs for model in pair)]

    def source_names(self) -> list[str]:
        corpora = [*self.corpora, *(self.experiments.texts.corpora if self.runs(self.experiments.texts) else [])]
        named = [self.texts, self.toxicity_model, self.embedding_model, *(corpus.source for corpus in corpora)]
        named += [entities.texts] if (entities := self.experiments.entities) and self.runs(entities) else []
        return [name for name in named if name]
