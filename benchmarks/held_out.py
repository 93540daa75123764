"""What `diff` makes of seeded mutations of documents that nobody chose: python -m benchmarks.held_out FOLDER..."""

import hashlib
import json
import os
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random

import click

from benchmarks.mutations import MUTATIONS, TYPICAL
from benchmarks.unreported import unreported
from llm_decay.documents import catalogue
from llm_decay.documents.comparing import compare_document
from llm_decay.documents.domain import lines_of
from llm_decay.documents.explaining import Compared
from llm_decay.documents.versions import Document, Version

DRAWS = 4
_SMALLEST, _LARGEST = 400, 20_000


def _hash(text: str) -> int:
    return int(hashlib.sha256(os.fsencode(text)).hexdigest(), 16)


def _paths(folders: list[Path], draw: int) -> dict[str, list[Path]]:
    """By format, in an order that their names' hashes fix. No name is in two draws."""
    found = defaultdict(list)
    for folder in folders:
        for parent, _, names in os.walk(folder):
            for name in names:
                domain = catalogue.infer(name)
                if _hash(name) % DRAWS == draw and (domain != catalogue.PLAIN or name.endswith((".txt", ".rst"))):
                    found[catalogue.called(domain, name)].append(Path(parent, name))
    return {kind: sorted(paths, key=lambda path: (_hash(path.name), path)) for kind, paths in sorted(found.items())}


def _texts(paths: list[Path], most: int) -> Iterator[Version]:
    names: set[str] = set()
    for path in paths:
        if len(names) < most and path.name not in names and path.is_file():
            data = path.read_bytes() if _SMALLEST <= path.stat().st_size <= _LARGEST else b""
            text = data.decode(errors="replace")
            if text.count("\n") >= 8 and "\ufffd" not in text and "\0" not in text:
                names.add(path.name)
                yield Version(path.name, str(path), "".join(f"{line}\n" for line in lines_of(text)))


def mutated(old: Version, draw: int, domain: str | None = None) -> Iterator[tuple[str, Compared]]:
    lines = lines_of(old.text)
    for kind, mutate in MUTATIONS.items():
        if (changed := mutate(lines, Random(f"{draw} {old.name} {kind}"))) and changed != lines:
            new = Version(old.name, old.path, "".join(f"{line}\n" for line in changed))
            yield kind, compare_document(Document([(old, new)]), domain).files[0]


def _environments(file: Path) -> Iterator[tuple[Version, str]]:
    for entry in map(json.loads, file.read_text(encoding="utf-8").splitlines()):
        for name, text in entry["files"].items():
            if name.startswith("basic_state/"):
                yield Version(Path(name).name, name, "".join(f"{x}\n" for x in lines_of(text))), entry["sample_type"]


@click.command(help=__doc__)
@click.argument("folders", nargs=-1, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--environments", type=click.Path(exists=True, path_type=Path), help="Seeds in DELEGATE-52's layout.")
@click.option("--draw", type=click.IntRange(0, DRAWS - 1), default=0, help="Which quarter of the files, and the seed.")
@click.option("--each", type=click.IntRange(1), default=10, show_default=True, help="Documents of each format.")
def main(folders: list[Path], environments: Path | None, draw: int, each: int) -> None:
    documents = [(old, "") for paths in _paths(folders, draw).values() for old in _texts(paths, each)]
    documents += _environments(environments) if environments else []
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    formats, rejected = set(), set()
    for old, domain in documents:
        for kind, file in mutated(old, draw, domain or None):
            formats.add(file.format)
            rejected |= {old} if file.warning else set()
            outcome = "unreported" if unreported(file) else "counted" if file.findings else "noted"
            is_named = any(damage.kind == kind or kind not in TYPICAL for damage in file.damage)
            counts[kind].update(["all", outcome, *["named"] * is_named])
    print(f"{len(documents)} documents in {len(formats)} formats; {len(rejected)} do not all parse as they are.")
    print(*sorted(formats))
    print("mutation,mutants,score below 1,in notes only,not reported in full,damage named")
    for kind in MUTATIONS:
        print(kind, *(counts[kind][name] for name in ("all", "counted", "noted", "unreported", "named")), sep=",")


if __name__ == "__main__":
    main()
