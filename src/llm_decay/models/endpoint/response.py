"""Reads the body of a response, in any shape that the common servers give it."""

import json
from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any

from llm_decay.models.finish_reasons import status_for
from llm_decay.models.interface import Reply, Status, ToolCall, status_of
from llm_decay.models.reasoning import Parts, split_reasoning
from llm_decay.models.text import valid_arguments, valid_unicode

_REASONING_PARTS = ("thinking", "reasoning", "reasoning_text")
# Fields of a message that a server wants back with the results of its tool calls.
_RETURNED = ("reasoning_details", "reasoning_content", "extra_content")


def parse(content: bytes) -> Any:
    """The JSON of a body, or its text if it is not JSON."""
    text = content.decode("utf-8-sig", errors="replace")
    try:
        return valid_unicode(json.loads(text, strict=False))
    except (ValueError, RecursionError):
        return text


def at(value: Any, *path: str | int) -> Any:
    """What a JSON value holds at a path, or None if it has another shape."""
    for step in path:
        if isinstance(step, str):
            value = value.get(step) if isinstance(value, dict) else None
        else:
            value = value[step] if isinstance(value, list) and step < len(value) else None
    return value


def reported_tokens(body: Any) -> tuple[int, int]:
    """Of the prompt, and of the reply with its hidden reasoning. 0 where the server does not say."""
    prompt = _count(body, "prompt_tokens") or _count(body, "input_tokens")
    reply = _count(body, "completion_tokens") or _count(body, "output_tokens")
    # Most servers count reasoning within the reply, and some beside it.
    if (hidden := _reasoning_tokens(body)) > reply:
        reply += hidden
    return prompt, max(reply, _count(body, "total_tokens") - prompt)


def _count(body: Any, *path: str) -> int:
    value = at(body, "usage", *path)
    return int(value) if isinstance(value, int | float) and 0 < value < 2**40 else 0


def _reasoning_tokens(body: Any) -> int:
    return _count(body, "completion_tokens_details", "reasoning_tokens") or _count(body, "reasoning_tokens")


def read_reply(body: Any, prompt: str | None, also_ok: Collection[str] = ()) -> Reply:
    """`prompt` is as for `split_reasoning`. `also_ok` has finish reasons that the user vouches for."""
    choice = at(body, "choices", 0)
    message = at(choice, "message") or {"content": at(choice, "text")}
    if not isinstance(message, dict) or not isinstance(message.get("content"), str | list | dict | None):
        return Reply(Status.FAILED, detail="the response held no reply")
    parts, calls = _parts(message, prompt), tuple(_tool_calls(message))
    reason = _finish_reason(choice)
    status = status_for(reason) or (Status.OK if (reason or "none") in also_ok else None)
    returned = {name: message[name] for name in _RETURNED if calls and message.get(name) is not None}
    reply = Reply(Status.OK, parts.answer, calls, detail=reason, reasoning=parts.reasoning, extra_fields=returned)
    if refusal := _refusal(message):
        return replace(reply, status=Status.REFUSED, text=refusal)
    if status is None:
        remedy = "If this server ends whole replies so, list it under the model's `ok_finish_reasons`"
        return replace(reply, status=Status.FAILED, detail=f"unknown finish reason '{reason or 'none'}'. {remedy}")
    if status is Status.OK:
        has_reasoned = parts.reasoning.strip() or message.get("reasoning_details") or _reasoning_tokens(body)
        status = status_of(parts.answer, calls, ran_out=bool(has_reasoned) and not (parts.answer.strip() or calls))
    return replace(reply, status=status)


def _finish_reason(choice: Any) -> str:
    """OpenRouter gives its own reason and the provider's, which can be the worse."""
    given, native = (str(at(choice, name) or "") for name in ("finish_reason", "native_finish_reason"))
    hides_a_fault = status_for(given) is Status.OK and status_for(native) not in (Status.OK, None)
    return native if hides_a_fault or not given else given


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []


def _text(content: Any) -> str:
    """A string, or the text parts of a list."""
    texts = (
        part if isinstance(part, str) else at(part, "text")
        for part in _listed(content)
        if at(part, "type") not in _REASONING_PARTS and not at(part, "thought")
    )
    return "".join(text for text in texts if isinstance(text, str))


def _parts(message: dict[str, Any], prompt: str | None) -> Parts:
    chunks = [
        _text(part.get("thinking") or part.get("reasoning") or part.get("text"))
        for part in _listed(message.get("content"))
        if at(part, "type") in _REASONING_PARTS or at(part, "thought")
    ]
    details = [_text(at(part, "text") or at(part, "summary")) for part in _listed(message.get("reasoning_details"))]
    # A server that fills several of these puts the same reasoning in each.
    apart = _text(message.get("reasoning_content") or message.get("reasoning")) or "".join(chunks) or "".join(details)
    # Once the server has taken the reasoning out, no block that the template opened is still open.
    inline = split_reasoning(_text(message.get("content")), "" if apart else prompt)
    return Parts(inline.answer, apart.strip() or inline.reasoning)


def _refusal(message: dict[str, Any]) -> str:
    return "".join(_text(at(part, "refusal")) for part in [message, *_listed(message.get("content"))])


def _tool_calls(message: dict[str, Any]) -> Iterator[ToolCall]:
    older = [{"function": function} for function in _listed(message.get("function_call"))]
    for number, call in enumerate(_listed(message.get("tool_calls")) or older):
        arguments, signature = at(call, "function", "arguments"), at(call, "extra_content")
        yield ToolCall(
            str(at(call, "id") or f"call{number:05}"),
            str(at(call, "function", "name") or ""),
            valid_arguments(arguments if isinstance(arguments, str) else json.dumps(arguments or {})),
            {"extra_content": signature} if signature else {},
        )
