"""Layers of config. Needs only the standard library."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from llm_decay.core.errors import UserError
from llm_decay.core.layout import CONFIG


def merged(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Mappings merge key by key. Anything else is replaced whole."""
    result = dict(base)
    for key, value in changes.items():
        both = isinstance(value, Mapping) and isinstance(base.get(key), Mapping)
        result[key] = merged(base[key], value) if both else value
    return result


def flattened(value: Any, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Each value that is no mapping, with its keys joined by dots."""
    if isinstance(value, Mapping):
        for key, inner in value.items():
            yield from flattened(inner, f"{prefix}.{key}" if prefix else key)
    else:
        yield prefix, value


def scales() -> list[str]:
    return sorted(path.stem for path in (CONFIG / "scales").glob("*.yaml"))


def scale_layers(scale: Any, read: Callable[[Path], dict[str, Any]]) -> list[dict[str, Any]]:
    """A scale's file, after those that it `extends`."""
    layers: dict[str, dict[str, Any]] = {}
    while scale is not None or not layers:
        if scale not in scales():
            raise UserError(f"There is no scale {scale!r}. Use {', '.join(scales())}, or add a file to config/scales/.")
        if scale in layers:
            raise UserError(f"The scale {scale!r} extends itself. Remove one `extends`.")
        layers[scale] = read(CONFIG / "scales" / f"{scale}.yaml")
        scale = layers[scale].pop("extends", None)
    return list(layers.values())[::-1]
