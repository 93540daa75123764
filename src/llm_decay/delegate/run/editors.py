"""One interaction: a model is given files and an instruction, and leaves files. It remembers no other."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, field

from llm_decay.delegate.prepare.environments import Environment, Instruction
from llm_decay.delegate.run.fences import brief_prompt, lines_prompt, prompt_for, read_files, wanted_names
from llm_decay.delegate.run.tools import OFFERED, PROTECTED, Workspace, schemas
from llm_decay.delegate.settings import Relays
from llm_decay.documents.records import Files
from llm_decay.models.interface import Message, Request, Status, ToolCall
from llm_decay.models.scheduler import Chain

_REMINDER = "Nothing has changed yet. Use the tools to carry out the request, and then call finish."
_SHORT_PROMPTS = {"brief": brief_prompt, "lines": lines_prompt}


@dataclass
class Edited:
    status: Status
    files: Files
    prompt_tokens: int = 0
    reply_tokens: int = 0
    # These three are for tools. `ended` says what ended the interaction.
    calls: list[str] = field(default_factory=list)
    read: set[str] = field(default_factory=set)
    ended: str = ""


def edit(files: Files, instruction: Instruction, environment: Environment, settings: Relays) -> Chain[Edited]:
    if settings.protocol.editor != "rewrite":
        return (yield from _with_tools(files, instruction, settings))
    short = _SHORT_PROMPTS.get(settings.protocol.prompt) if len(instruction.targets) == 1 else None
    prompt = short(files, instruction) if short else prompt_for(files, instruction, environment)
    reply = yield Request.of(prompt, settings.sampling)
    written = read_files(reply.text, instruction.targets, settings.protocol.accept_unnamed_file)
    return Edited(reply.status, written, reply.prompt_tokens, reply.reply_tokens)


def _briefing(files: Files, instruction: Instruction, editor: str) -> list[Message]:
    system = (
        f"You edit the files of a workspace on request, with these tools: {', '.join(OFFERED[editor])}. "
        "Whether to write a script or to edit directly is your choice. "
        f"When you finish, the workspace must hold exactly these results: {wanted_names(instruction)}. "
        f"Never touch {' or '.join(PROTECTED)}."
    )
    user = f"The workspace holds: {', '.join(sorted(files))}\n\nRequest: {instruction.text}"
    return [{"role": "system", "content": system}, {"role": "user", "content": user}]


def _call_in_text(text: str) -> ToolCall | None:
    """A call that the model wrote out as JSON, with its arguments nested or beside its name."""
    with suppress(ValueError, RecursionError):
        given, _ = json.JSONDecoder().raw_decode(re.sub(r"^[^{]*", "", text))
        if isinstance(name := given.get("name") or given.get("tool"), str):
            return ToolCall("", name, json.dumps(given.get("arguments", given)))
    return None


def _with_tools(files: Files, instruction: Instruction, settings: Relays) -> Chain[Edited]:
    harness, editor = settings.harness, settings.protocol.editor
    cap = min(harness.turn_tokens, settings.sampling.max_new_tokens or harness.turn_tokens)
    sampling = settings.sampling.model_copy(update={"max_new_tokens": cap})
    workspace, messages = Workspace(files, editor, harness.sandbox), _briefing(files, instruction, editor)
    result = Edited(Status.OK, {}, ended="turns")
    for _ in range(harness.turns):
        reply = yield Request(list(messages), sampling, schemas(editor))
        result.prompt_tokens += reply.prompt_tokens
        result.reply_tokens += reply.reply_tokens
        if reply.status not in (Status.OK, Status.EMPTY):
            result.status, result.ended = reply.status, "a reply"
            break
        messages.append(reply.as_message())
        for call in reply.tool_calls:
            result.calls.append(call.name)
            answer = workspace.call(call.name, call.arguments)
            messages.append({"role": "tool", "tool_call_id": call.id, "content": answer})
        if not reply.tool_calls and not workspace.acted:
            written = _call_in_text(reply.text)
            result.calls += [written.name] if written else []
            answer = workspace.call(written.name, written.arguments) if written else _REMINDER
            messages.append({"role": "user", "content": answer})
        elif workspace.finished or not reply.tool_calls:
            result.ended = "the model"
            break
        if result.prompt_tokens + result.reply_tokens >= harness.tokens:
            result.ended = "tokens"
            break
    result.files, result.read = workspace.files, workspace.read
    return result
