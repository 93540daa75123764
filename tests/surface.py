"""Every public name under a source folder, with its arguments and members, read without importing it."""

import ast
from pathlib import Path


def arguments(function):
    return [argument.arg for argument in function.args.args + function.args.kwonlyargs]


def defined(body):
    found = {}
    for node in body:
        if isinstance(node, ast.FunctionDef):
            found[node.name] = arguments(node)
        elif isinstance(node, ast.ClassDef):
            found[node.name] = defined(node.body)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            found |= {name.id: None for target in targets for name in ast.walk(target) if isinstance(name, ast.Name)}
    return {name: parts for name, parts in found.items() if not name.startswith("_") or name == "__init__"}


def surface(source):
    return {
        ".".join(path.relative_to(source).with_suffix("").parts).removesuffix(".__init__"): defined(
            ast.parse(path.read_bytes()).body
        )
        for path in sorted(Path(source).rglob("*.py"))
        if path.stem != "__main__"
    }
