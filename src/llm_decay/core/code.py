"""Finds the code that a step uses, and hashes it without its comments, docstrings and formatting."""

import ast
import hashlib
import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from llm_decay.core.errors import UserError
from llm_decay.core.hashing import hash_value
from llm_decay.core.layout import PACKAGE, WORKFLOW
from llm_decay.core.pins import all_pins
from llm_decay.core.surroundings import RESULT_PACKAGES

_OURS = {"llm_decay": PACKAGE, "benchmarks": WORKFLOW / "benchmarks"}
# A module sets this to a package whose modules it loads by name, which no import statement shows.
_LOADS = "LOADS_BY_NAME"


def module_file(name: str) -> Path | None:
    """The source of one of the project's modules, or None for any other name."""
    first, *rest = name.split(".")
    if first not in _OURS or not rest:
        return None
    base = _OURS[first].joinpath(*rest)
    return next((path for path in (base.with_suffix(".py"), base / "__init__.py") if path.is_file()), None)


def _syntax(node: Any) -> Any:
    """Fields that are empty are left out, as they differ between versions of Python."""
    if isinstance(node, list):
        return [_syntax(entry) for entry in node if not _is_docstring(entry)]
    if isinstance(node, ast.Constant):
        return repr(node.value)
    if isinstance(node, ast.AST):
        return [type(node).__name__, {key: found for key, value in ast.iter_fields(node) if (found := _syntax(value))}]
    return node


def _is_docstring(node: Any) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _imports(tree: ast.Module) -> Iterator[str]:
    """Inside functions too. `from a import b` gives both a and a.b."""
    for node in ast.walk(tree):
        match node:
            case ast.Import(names=names):
                yield from (alias.name for alias in names)
            case ast.ImportFrom(module=str(module), names=names):
                yield from (module, *(f"{module}.{alias.name}" for alias in names))
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Constant(value=str(package))) if name == _LOADS:
                yield f"{package}.*"


def _expanded(name: str) -> list[str]:
    if not name.endswith(".*"):
        return [name]
    return [name[:-1] + path.stem for path in PACKAGE.parent.joinpath(*name.split(".")[:-1]).glob("*.py")]


def _parsed(path: Path) -> tuple[str, list[str]]:
    """Its hash and its imports. Parsing all steps takes a second, so like bytecode they are kept in __pycache__."""
    source, note = path.read_bytes(), path.parent / "__pycache__" / f"{path.stem}.syntax.json"
    key = hashlib.sha256(source + Path(__file__).read_bytes()).hexdigest()
    with suppress(OSError, ValueError, KeyError):
        digest, names = json.loads(note.read_bytes())[key]
        return digest, names
    try:
        tree = ast.parse(source, filename=path.name)
    except SyntaxError as error:
        raise UserError(f"{_name_in_checkout(path)}, line {error.lineno}: {error.msg}. Correct it.") from error
    found = hash_value(_syntax(tree)), list(_imports(tree))
    with suppress(OSError):
        note.parent.mkdir(exist_ok=True)
        note.write_text(json.dumps({key: found}))
    return found


@cache
def _read(path: Path) -> tuple[str, set[str], set[Path]]:
    """A file's hash, the packages that it imports, and the project's files among its imports."""
    digest, imports = _parsed(path)
    parts = [name.split(".") for given in imports for name in _expanded(given)]
    modules = {".".join(name[:end]) for name in parts for end in range(1, len(name) + 1)}
    return digest, {name[0] for name in parts}, set(filter(None, map(module_file, modules)))


def code_reached(roots: Iterable[Path | None]) -> dict[str, str]:
    """The hash of each file that these reach, and the pinned version of each package that shapes results."""
    files, waiting = set(), list(filter(None, roots))
    while waiting:
        if (path := waiting.pop()) not in files:
            files.add(path)
            waiting += _read(path)[2]
    packages = (name for path in files for module in _read(path)[1] for name in RESULT_PACKAGES.get(module, []))
    return {name: all_pins()[name] for name in packages} | {_name_in_checkout(path): _read(path)[0] for path in files}


@cache
def code_of(step: str, modules: tuple[str, ...] = ()) -> dict[str, str]:
    """What a step's script reaches. `modules` names what it loads by name for one job."""
    return code_reached([WORKFLOW / "scripts" / f"{step}.py", *map(module_file, modules)])


def _name_in_checkout(path: Path) -> str:
    if path.is_relative_to(WORKFLOW):
        return path.relative_to(WORKFLOW).as_posix()
    return f"src/{path.relative_to(PACKAGE.parent).as_posix()}"
