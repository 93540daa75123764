"""What every config has, and what every study's section of it can say."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Self

from pydantic import Field, ValidationError

from llm_decay.core.errors import UserError
from llm_decay.core.settings import Name, Settings, describe


class BaseConfig(Settings):
    """workflow/config.py gives sources and models their types, and adds a section for each study."""

    scale: Name
    smoke: bool = Field(description="True for a run too small to mean anything. It says so, and gives no verdicts.")
    sources: dict[Name, Any]
    models: dict[Name, Any]

    if TYPE_CHECKING:

        def __getattr__(self, study: str) -> Any: ...

    @classmethod
    def checked(cls, whole: Mapping[str, Any]) -> Self:
        try:
            return cls.model_validate(whole)
        except ValidationError as error:
            raise UserError(
                "The config is not valid. config/schema.json lists every key, "
                f"and docs/config.md explains them.\n{describe(error)}"
            ) from error

    def require(self, section: str, names: Iterable[str | None], where: str) -> None:
        """The `names` that the key `where` gives must be among the sources, or the models."""
        if lost := [name for name in names if name and name not in getattr(self, section)]:
            raise ValueError(
                f"{where}: '{lost[0]}' is not defined. Add it to config/{section}.yaml, or correct the name"
            )


class StudySettings(Settings):
    def writers(self) -> list[str]:
        """Every model that the study runs."""
        return list(getattr(self, "models", []))

    def source_names(self) -> list[str]:
        """Every source that it reads, but for those of its models."""
        return []

    def check(self, config: BaseConfig) -> None:
        """Raise ValueError if anything else does not fit the rest of the config."""
