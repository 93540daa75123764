"""The settings of the steps that all studies share."""

from typing import Annotated, Any, Literal

from pydantic import Field

from llm_decay.core.settings import Count, Distinct, Name, Settings, added

Identifier = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*$")]
# Reanalyses stand in results/ under this name, as if it were a scale.
RELEASE = "release"


class Run(Settings):
    """The resolved config of one study, which its rows carry with them."""

    study: Identifier
    scale: Name
    smoke: bool
    protocol: dict[str, Any]
    models: dict[str, dict[str, Any]]
    sources: dict[str, dict[str, Any]]


class Analysis(Settings):
    """Which of a study's analyses turns rows into estimates."""

    study: Identifier
    kind: Literal["analysis", "printed", "reanalysis"] = "analysis"

    @property
    def module(self) -> str:
        """As the release ffb9a06 named it. `studies.analysis_of` loads it."""
        return f"llm_decay.{self.study}.{self.kind}"


class Plot(Settings):
    study: Identifier
    figure: Identifier
    smoke: bool

    @property
    def module(self) -> str:
        return f"llm_decay.{self.study}.figures.{self.figure}"

    @property
    def table(self) -> str:
        return f"{self.study}_{self.figure}"


# The name of the profiled model in the config and in every table.
MODEL = "profiled"


class Profile(Settings):
    label: Name = Field(description="It names the profile's folders.")
    model: str = Field(description="The model, as the page calls it.")
    size: Count
    studies: Distinct[Identifier]
    items: Count | None = added(None, "How many texts, documents and problems, in place of the size's own.")
    location: str | None = added(None, "A hash of the path of weights on disk. It tells two folders of one name apart.")
    sharper: str | None = added(None, "What a profile with narrower intervals would take, for the page.")


def scale_of(label: str) -> str:
    """Each profile stands in results/ as if it were a scale."""
    return f"profile-{label}"
