"""Finds the code that a step uses, so that its content can be part of the step's recipe."""

import ast
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from llm_decay.layout import PACKAGE, WORKFLOW
from llm_decay.provenance.hashing import hash_file
from llm_decay.provenance.surroundings import RESULT_PACKAGES
from llm_decay.workflow.environments import all_pins

_OURS = {"llm_decay": PACKAGE, "benchmarks": WORKFLOW / "benchmarks"}


def module_file(name: str) -> Path | None:
    """The source of one of the project's modules, or None for any other name."""
    first, *rest = name.split(".")
    if first not in _OURS:
        return None
    base = _OURS[first].joinpath(*rest)
    return next((path for path in (base.with_suffix(".py"), base / "__init__.py") if path.is_file()), None)


@cache
def _imports(path: Path) -> frozenset[str]:
    """Everything that a file imports, inside functions too. `from a import b` gives both a and a.b."""
    names = set()
    for node in ast.walk(ast.parse(path.read_bytes(), filename=path.name)):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and node.module:
            names |= {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
    return frozenset(names)


def _reachable(files: Iterable[Path]) -> set[Path]:
    found, waiting = set(), list(files)
    while waiting:
        if (path := waiting.pop()) not in found:
            found.add(path)
            waiting += filter(None, map(module_file, _imports(path)))
    return found


@cache
def code_of(step: str, modules: tuple[str, ...] = ()) -> dict[str, str]:
    """The hash of each file that the step's script reaches, and the version of each package that shapes results.

    `modules` names what the script loads by name, which no import statement shows.
    """
    files = _reachable([WORKFLOW / "scripts" / f"{step}.py", *filter(None, map(module_file, modules))])
    imported = {name.partition(".")[0] for path in files for name in _imports(path)}
    pins = all_pins()
    versions = {name: pins[name] for module in imported for name in RESULT_PACKAGES.get(module, [])}
    return versions | {_name_in_checkout(path): hash_file(path) for path in files}


def _name_in_checkout(path: Path) -> str:
    if path.is_relative_to(WORKFLOW):
        return path.relative_to(WORKFLOW).as_posix()
    return f"src/{path.relative_to(PACKAGE.parent).as_posix()}"
