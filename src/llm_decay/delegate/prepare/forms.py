"""The templates of the generated documents: two for each domain."""

import json
from collections.abc import Callable
from typing import NamedTuple


class Item(NamedTuple):
    name: str
    number: int
    place: str


class Form(NamedTuple):
    ending: str
    # A word that the form has, and one that can take its place.
    label: tuple[str, str]
    line: Callable[[Item], str]
    head: str = ""
    foot: str = ""
    between: str = "\n"

    def text(self, items: list[Item]) -> str:
        return f"{self.head}{self.between.join(map(self.line, items))}\n{self.foot}"


def _form(ending: str, old: str, new: str, line: str, head: str = "", foot: str = "") -> Form:
    return Form(ending, (old, new), lambda item: line.format_map(item._asdict()), head, foot)


FORMS = {
    "dns": [
        _form(".zone", "CNAME", "NS", "{name} {number} IN CNAME {place}"),
        _form(".zone", "shop", "store", "{name} MX {number} {place}", "$ORIGIN shop.example.\n$TTL 300\n"),
    ],
    "docker": [
        _form(".dockerfile", "alpine", "debian", "ENV {place}_{name}={number}", "FROM alpine\n"),
        _form(".dockerfile", "fetch", "order", "RUN fetch {name} {number} {place}", "FROM scratch\n"),
    ],
    "earncall": [
        _form(".txt", "Manager", "Director", "Manager: The {place} sold {number} boxes of {name}."),
        _form(".txt", "Welcome", "Hello", "Analyst: Did {name} earn {number} at the {place}?", "Host: Welcome.\n"),
    ],
    "filesystem": [
        _form(".txt", ".txt", ".pdf", "644 {number} {place}/{name}.txt"),
        _form(".txt", "Backup", "Archive", "755 {number} /{place}/{name}", "# Backup\n"),
    ],
    "foodmenu": [
        _form(".txt", "soup", "salad", "{place} {name} soup ${number}"),
        _form(".txt", "LUNCH", "DINNER", "{name} pie ${number} ({place})", "--- LUNCH ---\n"),
    ],
    "graphviz": [
        _form(".dot", "weight", "label", "{place} -> {name} [weight={number}];", "digraph {\n", "}\n"),
        _form(".dot", "pantry", "larder", "{name} [width={number}, group={place}];", "graph pantry {\n", "}\n"),
    ],
    "infra": [
        _form(".tf", "north", "south", "{place}_{name} = {number}", 'region = "north"\n'),
        _form(".tf", "crate", "basket", 'crate "{name}" {{ {place} = {number} }}'),
    ],
    "jobboard": [
        _form(".txt", "picker", "packer", "[JOB-{number}] {name} picker, {place}"),
        _form(".txt", "Vacancies", "Openings", "[{name}] Cook\nSalary: {number} at the {place}", "Vacancies\n"),
    ],
    "json": [
        Form(".json", ("number", "amount"), lambda item: json.dumps(item._asdict()), "[\n", "]\n", ",\n"),
        _form(".yaml", "prices", "costs", "  {name}: {number} {place}", "prices:\n"),
    ],
    "makefile": [
        _form(".mk", "bash", "dash", "{name} = {number} {place}", "SHELL = bash\n"),
        _form(".mk", "batch", "round", "{name}: {place} batch{number}"),
    ],
    "python": [
        _form(".py", "store", "keep", 'store("{name}", {number}, "{place}")'),
        _form(".py", "Supplies", "Reserves", '{name} = ({number}, "{place}")', "# Supplies\n"),
    ],
    "recipe": [
        _form(".txt", "Ingredients", "Shopping", "- {number} g {name} from the {place}", "# Ingredients\n"),
        _form(".txt", "Boil", "Roast", "- Boil the {place} {name} for {number} minutes.", "# Method\n"),
    ],
    "screenplay": [
        _form(".txt", "COOK", "CHEF", "COOK: Bring {number} {name} to the {place}!"),
        _form(".txt", "Morning", "Evening", "CLERK: {place}, {name}, {number}.", "# Morning\n"),
    ],
    "slides": [
        _form(".md", "Harvest", "Yield", "- {name}: {number} in the {place}", "## Harvest\n\n"),
        _form(".md", "tons", "sacks", "## {number} tons of {place} {name}"),
    ],
    "spreadsheet": [
        _form(".csv", "number", "amount", "{name},{number},{place}", "name,number,place\n"),
        _form(".csv", "open", "paid", "{place},{name},open,{number}", "site,order,state,total\n"),
    ],
    "vector": [
        _form(".svg", "circle", "ellipse", '<circle id="{place}-{name}" r="{number}"/>', "<svg>\n", "</svg>\n"),
        _form(".svg", "green", "blue", '<text y="{number}">{place} {name}</text>', '<svg fill="green">\n', "</svg>\n"),
    ],
}
