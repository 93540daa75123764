"""The part of the config that names a profile."""

from pydantic import Field

from llm_decay.layout import Study
from llm_decay.settings import Count, Distinct, Name, Settings

# The name of the profiled model in the config and in every table.
MODEL = "profiled"


class Profile(Settings):
    label: Name = Field(description="It names the profile's folders.")
    model: str = Field(description="The model, as the page calls it.")
    size: Count
    studies: Distinct[Study]


def scale_of(label: str) -> str:
    """Each profile stands in results/ as if it were a scale."""
    return f"profile-{label}"
