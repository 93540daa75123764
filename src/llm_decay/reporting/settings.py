"""The settings of the steps that all studies share."""

from typing import Annotated, Any, Literal

from pydantic import Field

from llm_decay.layout import Study
from llm_decay.settings import Name, Settings

Identifier = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*$")]
# Reanalyses stand in results/ under this name, as if it were a scale.
RELEASE = "release"


class Run(Settings):
    """The resolved config of one study, which its rows carry with them."""

    study: Study
    scale: Name
    smoke: bool
    protocol: dict[str, Any]
    models: dict[str, dict[str, Any]]
    sources: dict[str, dict[str, Any]]


class Analysis(Settings):
    """Names the module whose `analyse` turns a study's rows into estimates."""

    study: Study
    kind: Literal["analysis", "printed", "reanalysis"] = "analysis"

    @property
    def module(self) -> str:
        return f"llm_decay.{self.study}.{self.kind}"


class Plot(Settings):
    study: Study
    figure: Identifier
    smoke: bool

    @property
    def module(self) -> str:
        return f"llm_decay.{self.study}.figures.{self.figure}"

    @property
    def table(self) -> str:
        return f"{self.study}_{self.figure}"
