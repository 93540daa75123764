"""Extended-GSM: word problems that grow by one clause at a time, with answers computed from their own sentences."""

import ast
import operator
import re
from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field, TypeAdapter, ValidationError, model_validator

from llm_decay.core.errors import UserError
from llm_decay.core.settings import Name, Settings, describe, read_yaml

_NUMBER = r"\d+(?:,\d{3}(?!\d))*(?:\.\d+)?"
# A minus right after a digit or a bracket is a subtraction.
_SIGNED = re.compile(rf"(?:(?<![\w)])-\$?)?(?:{_NUMBER}|(?<![\w.])\.\d+)")
_OPERATORS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}
_LETTERS = "abcdefgh"

# A sentence, its formula, and perhaps what the question calls {last}.
Clause = Annotated[list[str], Field(min_length=2, max_length=3)]


class Template(Settings):
    name: Name
    question: str
    steps: list[Clause] = Field(min_length=1)

    @model_validator(mode="after")
    def _can_be_answered(self) -> Self:
        if "{last}" in self.question and any(len(step) < 3 for step in self.steps):
            raise ValueError("the question has {last}, so each step needs a third entry to stand for it")
        for clauses in range(len(self.steps)):
            self.answer(clauses)
        return self

    def text(self, clauses: int) -> str:
        steps = self.steps[: clauses + 1]
        return " ".join([*(step[0] for step in steps), self.question.replace("{last}", steps[-1][-1])])

    def answer(self, clauses: int) -> Fraction:
        return _worked(self.steps[: clauses + 1])

    def slips(self, clauses: int) -> dict[str, list[float]]:
        """The answers that come of leaving one added clause out, or of counting it twice."""
        steps, added = self.steps[: clauses + 1], range(1, clauses + 1)
        return {
            "dropped": [float(_worked([*steps[:at], *steps[at + 1 :]])) for at in added],
            "repeated": [float(_worked([*steps[: at + 1], *steps[at:]])) for at in added],
        }


def _worked(steps: Sequence[Clause]) -> Fraction:
    value = Fraction(0)
    for sentence, formula, *_ in steps:
        found = [Fraction(number.replace(",", "")) for number in re.findall(_NUMBER, sentence)]
        numbers = dict(zip(_LETTERS, found, strict=False))
        if set(re.findall(r"[a-wyz]\w*", formula)) != set(numbers) or len(found) > len(numbers):
            raise ValueError(f"'{sentence}' has {len(found)} numbers, and '{formula}' must use each and no other")
        try:
            value = _value(ast.parse(formula.strip(), mode="eval").body, numbers | {"x": value})
        except (SyntaxError, ZeroDivisionError, KeyError) as error:
            raise ValueError(f"'{formula}' cannot be worked out. It may use + - * /, brackets and numbers") from error
    return value


def _value(node: Any, names: dict[str, Fraction]) -> Fraction:
    match node:
        case ast.BinOp(left, op, right):
            return _OPERATORS[type(op)](_value(left, names), _value(right, names))
        case ast.Name(name):
            return names[name]
        case ast.Constant(int(number) | float(number)):
            return Fraction(str(number))
    raise SyntaxError


def load_templates(path: Path) -> list[Template]:
    try:
        templates = TypeAdapter(Annotated[list[Template], Field(min_length=1)]).validate_python(read_yaml(path))
    except ValidationError as error:
        raise UserError(f"{path.name} is not a list of templates. They count from 0:\n{describe(error)}") from error
    names = [template.name for template in templates]
    if twice := [name for name in names if names.count(name) > 1]:
        raise UserError(f"{path.name} has two templates named '{twice[0]}'. Rename one.")
    return templates


def final_number(reply: str) -> float | None:
    """The number after the last ####, or else the last number of the reply."""
    _, marker, after = reply.rpartition("####")
    found = (marker and _SIGNED.findall(after)[:1]) or _SIGNED.findall(reply)[-1:]
    return float(re.sub("[,$]", "", found[0])) if found else None
