"""Keeps the names of earlier releases working, by the table in moved.toml. Needs only the standard library."""

import inspect
import sys
import tomllib
from functools import partial, wraps
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from operator import attrgetter
from pathlib import Path
from types import ModuleType
from typing import Any

_TABLE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def _place_of(name: str) -> str | None:
    """Where a module is now, by its own entry or its package's. One that was split up is at ""."""
    package, _, module = name.rpartition(".")
    within = package and _place_of(package)
    return _TABLE["modules"].get(name, f"{within}.{module}" if within else None)


def _old_paths() -> dict[str, list[str]]:
    """By today's path of each module that has lost a name or an argument."""
    found: dict[str, list[str]] = {}
    for old in _TABLE["names"] | _TABLE["arguments"]:
        found.setdefault(_place_of(old) or old, []).append(old)
    return found


_OLD_PATHS = _old_paths()


def _moved(module: str, names: dict[str, str], name: str) -> Any:
    if name not in names:
        raise AttributeError(f"module '{module}' has no attribute '{name}'")
    place, _, now = names[name].partition(":")
    return getattr(import_module(f"llm_decay.{place}"), now or name)


def _with_old_argument(function: Any, old: str, new: str) -> Any:
    @wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        return function(*args, **{new if key == old else key: value for key, value in kwargs.items()})

    signature = inspect.signature(function)
    parameters = [one.replace(name=old) if one.name == new else one for one in signature.parameters.values()]
    call.__dict__["__signature__"] = signature.replace(parameters=parameters)
    return call


def _restore_names(module: ModuleType) -> None:
    olds = _OLD_PATHS.get(module.__name__.partition(".")[2], [])
    if names := {name: place for old in olds for name, place in _TABLE["names"].get(old, {}).items()}:
        vars(module)["__getattr__"] = partial(_moved, module.__name__, names)
    for old in olds:
        for function, (was, now) in _TABLE["arguments"].get(old, {}).items():
            if isinstance(kind := getattr(module, function), type):
                kind.__init__ = _with_old_argument(kind.__init__, was, now)  # type: ignore[misc]
                setattr(kind, was, property(attrgetter(now)))
            else:
                setattr(module, function, _with_old_argument(kind, was, now))


class _Finder:
    """An old path gives the very module that has taken its place.

    That module has its old names by either path, since a program may be handed it, or one of its objects.
    """

    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        package, _, old = name.partition(".")
        if package != "llm_decay":
            return None
        if _place_of(old) is not None:
            return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]
        if old in _OLD_PATHS and (spec := PathFinder.find_spec(name, path)):
            loader: Any = spec.loader
            loader.exec_module = partial(self.exec_module, run=loader.exec_module)
            return spec
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType, run: Any = None) -> None:
        if run:
            run(module)
        elif place := _place_of(module.__name__.partition(".")[2]):
            sys.modules[module.__name__] = import_module(f"llm_decay.{place}")
        _restore_names(module)


def install() -> None:
    sys.meta_path.insert(0, _Finder())
