"""How files are shown to a model, and read back from its reply: one named code block each."""

import re
from fnmatch import fnmatchcase

from llm_decay.delegate.prepare.environments import Environment, Instruction
from llm_decay.documents.records import Files

_BLOCK = re.compile(r"(?P<fence>`{3,})(?P<label>[^\n`]*)\n(?P<body>.*?)(?P=fence)", re.DOTALL)
# A name alone in a small block, before the block with the content.
_NAME_APART = re.compile(r"(?m)^`{3}\s*([\w./-]+\.\w+)\s*`{3}\s*\n(`{3,})\w*\n")
_NAME_IN_TAGS = re.compile(r"(`{3})[ \t]*<file_?name>([^<\n]*)(?:</file_?name>)?")
_FILE_NAME = re.compile(r"[\w./-]+\.\w+")


def show(files: Files) -> str:
    blocks = []
    for name, text in files.items():
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
        blocks.append(f"{fence}{name}\n{text}{fence}")
    return "\n\n".join(blocks)


def wanted_names(instruction: Instruction) -> str:
    return ", ".join(
        f"any number of files named like {name}" if is_pattern(name) else name for name in instruction.targets
    )


def prompt_for(files: Files, instruction: Instruction, environment: Environment) -> str:
    """As in the paper, nothing asks the model to keep the rest unchanged."""
    things = {"python": "programs", "fiction": "stories"}.get(environment.domain, "documents")
    parts = [
        f"You edit {things} on request. These are the {things}:",
        show(files),
        "Write each resulting file in full, in a code block with the file's name right after the opening backticks. "
        f"Write these files: {wanted_names(instruction)}",
    ]
    request = f"Request: {instruction.text}"
    if environment.domain != "fiction":
        return "\n\n".join([*parts, request])
    words = environment.wanted_words
    rules = (
        f"Make the change run deep, keep the story plausible and in its style, and stay within 100 words of {words}."
    )
    return "\n\n".join([request, rules, *parts])


def brief_prompt(files: Files, instruction: Instruction) -> str:
    """A small model cannot follow the convention for naming files, and writes empty blocks without end."""
    shown = "\n\n".join(f"{name}:\n{show({'': text})}" for name, text in files.items())
    return f"{shown}\n\n{instruction.text} Write the whole of {instruction.targets[0]} after this change."


def lines_prompt(files: Files, instruction: Instruction) -> str:
    """Told of a file, a small model often says that it cannot edit files, or writes a script that would."""
    shown = "\n\n".join(text.rstrip("\n") for text in files.values())
    request = f"Rewrite the lines above with this change: {instruction.text.strip()}"
    return f"{shown}\n\n{request}\nGive all the lines, and nothing else."


def is_pattern(target: str) -> bool:
    return "*" in target or "?" in target


def read_files(reply: str, targets: list[str], accept_unnamed: bool) -> Files:
    """The first block of each name. An unclosed block gives no file."""
    files: Files = {}
    reply = _NAME_APART.sub(r"\2\1\n", _NAME_IN_TAGS.sub(r"\1\2", reply))
    for block in _BLOCK.finditer(reply):
        name, body = block["label"].strip().strip("<>"), block["body"]
        first_line, _, rest = body.partition("\n")
        below = first_line.strip()
        if not _is_file_name(name, targets) and _is_file_name(below, targets) and _matches(below, targets):
            name, body = below, rest
        files.setdefault(name, body)
    one_is_wanted = len(targets) == 1 and not is_pattern(targets[0])
    if accept_unnamed and one_is_wanted and not any(_is_file_name(name, targets) for name in files):
        return {targets[0]: next(iter(files.values()), reply)}
    return {name: text for name, text in files.items() if name}


def _is_file_name(label: str, targets: list[str]) -> bool:
    """As opposed to the name of a language, or a line of content."""
    return label in targets or bool(_FILE_NAME.fullmatch(label))


def _matches(name: str, targets: list[str]) -> bool:
    return any(name == target or (is_pattern(target) and fnmatchcase(name, target)) for target in targets)


def meets_targets(files: Files, targets: list[str]) -> bool:
    """The paper's check: each target is there and, if any is a pattern, no other file is."""
    each_is_there = all(any(_matches(name, [target]) for name in files) for target in targets)
    no_stray = not any(map(is_pattern, targets)) or all(_matches(name, targets) for name in files)
    return each_is_there and no_stray
