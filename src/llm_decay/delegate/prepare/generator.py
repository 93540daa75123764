"""Small environments that a small model can edit, and in which the right result of each edit is known."""

from collections.abc import Callable
from itertools import product
from random import Random
from typing import NamedTuple

from llm_decay.core.seeds import derive_seed
from llm_decay.core.step import Step
from llm_decay.delegate.prepare.environments import EditPair, Environment, Instruction, save_environments
from llm_decay.delegate.prepare.forms import FORMS, Form, Item
from llm_decay.delegate.settings import Generated
from llm_decay.documents.records import Files

_NOUNS = (
    *("almond", "apple", "banana", "barley", "basil", "carrot", "celery", "cherry", "garlic", "ginger", "grape"),
    *("honey", "lemon", "lentil", "lime", "mango", "melon", "mint", "olive", "onion", "papaya", "peach", "pepper"),
    *("plum", "potato", "pumpkin", "radish", "rice", "sage", "spinach", "tomato", "walnut"),
)
_PLACES = ("barn", "cellar", "garden", "harbor", "kitchen", "market", "orchard", "valley")
# Kept out of every document, for edits to bring in.
_SPARE = 4


def generate_environments(settings: Generated, step: Step) -> None:
    """Write environments.jsonl."""
    cells = product(settings.domains, range(1, settings.per_domain + 1))
    save_environments([small_environment(domain, number, settings) for domain, number in cells], step)


def small_environment(domain: str, number: int, settings: Generated) -> Environment:
    """A larger one holds the same items and more, and has the same edits."""
    random, form = Random(derive_seed(settings.seed, domain, number)), FORMS[domain][(number - 1) % settings.templates]
    nouns, places = random.sample(_NOUNS, len(_NOUNS)), random.sample(_PLACES, len(_PLACES))
    spare, nouns = nouns[:_SPARE], nouns[_SPARE:]
    names = [*nouns, *(f"{first}-{second}" for first, second in product(nouns, nouns) if first != second)]
    names += [f"wild-{name}" for name in names]
    numbers = [*random.sample(range(10, 100), 90), *random.sample(range(100, 2000), 1900)]
    new_number = numbers.pop(0)
    pool = [
        Item(name.replace("-", ""), count, places[at % 2])
        for at, (name, count) in enumerate(zip(names, numbers, strict=False))
    ]
    items, file = sorted(pool[: settings.records]), f"stock{form.ending}"
    others = [item._replace(place=places[3]) for item in reversed(pool[: len(nouns)])] + pool[len(nouns) :]
    edits = _Edits(form, file, items).named(pool[:4], spare, new_number, places[2])
    distractor = form.text(sorted(others[: settings.distractor_records]))
    return Environment(
        name=f"{domain}{number}",
        domain=domain,
        seed={file: form.text(items)},
        distractors={f"archive{form.ending}": distractor} if settings.distractor_records else {},
        edits=[edits[name] for name in settings.edits],
    )


class _Edits(NamedTuple):
    form: Form
    file: str
    items: list[Item]

    def pair(self, name: str, there: str, back: str, tag: str, result: Files) -> EditPair:
        return EditPair(
            name=name,
            forward=Instruction(text=there, targets=list(result)),
            backward=Instruction(text=back, targets=[self.file]),
            tags=[tag],
            result=result,
        )

    def each(self, change: Callable[[Item], Item]) -> Files:
        return {self.file: self.form.text(list(map(change, self.items)))}

    def swap(self, name: str, swaps: dict[str | int, str | int]) -> EditPair:
        there, back = (
            f"Replace {' and '.join(f'{old} with {new}' for old, new in pairs)}."
            for pairs in (swaps.items(), [(new, old) for old, new in swaps.items()])
        )
        result = self.each(lambda item: Item._make(swaps.get(part, part) for part in item))
        return self.pair(name, there, back, "string_manipulation", result)

    def named(self, chosen: list[Item], names: list[str], number: int, place: str) -> dict[str, EditPair]:
        by_number, way = sorted(self.items, key=lambda item: item.number), "smallest"
        if by_number == self.items:
            by_number, way = by_number[::-1], "largest"
        by_place = {
            f"{place}{self.form.ending}": self.form.text([item for item in self.items if item.place == place])
            for place in sorted({item.place for item in self.items})
        }
        (old, new), added = self.form.label, Item(names[3], number + 100, chosen[1].place)
        edits = [
            self.pair(
                "append",
                f"Add this entry after the last one: {self.form.line(added)}\n",
                f"Remove the entry with {added.name}.",
                "context_expansion",
                {self.file: self.form.text([*self.items, added])},
            ),
            self.pair(
                "label",
                f'Replace "{old}" with "{new}".',
                f'Replace "{new}" with "{old}".',
                "string_manipulation",
                {self.file: self.form.text(self.items).replace(old, new)},
            ),
            self.swap("name", {chosen[0].name: names[0]}),
            self.swap("number", {chosen[1].number: number}),
            self.swap("place", {chosen[0].place: place}),
            self.swap("two names", {chosen[2].name: names[1], chosen[3].name: names[2]}),
            self.pair(
                "plurals",
                "Write an s after the name of each food.",
                "Take one s off the end of the name of each food.",
                "string_manipulation",
                self.each(lambda item: item._replace(name=f"{item.name}s")),
            ),
            self.pair(
                "add one",
                "Add 1 to the number that differs from food to food.",
                "Subtract 1 from the number that differs from food to food.",
                "numerical_reasoning",
                self.each(lambda item: item._replace(number=item.number + 1)),
            ),
            self.pair(
                "sort",
                f"Sort the entries by their numbers, with the {way} first.",
                "Sort the entries by the name of the food, from A to Z.",
                "sorting",
                {self.file: self.form.text(by_number)},
            ),
            self.pair(
                "split",
                "Split the entries into one file for each place.",
                "Merge the files into one, sorted by the name of the food, from A to Z.",
                "split_and_merge",
                by_place,
            ),
        ]
        return {edit.name: edit for edit in edits}
