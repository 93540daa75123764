"""What the study's steps are told. It is apart from the config, so that a new key there retrains nothing."""

from llm_decay.arithmetic.recipe import Recipe, Splits, Task
from llm_decay.settings import Settings


class Draw(Settings):
    task: Task
    data: Splits


class Run(Settings):
    recipe: Recipe
