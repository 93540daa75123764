"""The body of a request, with each option under the name that the server knows."""

from dataclasses import replace
from typing import Any

from llm_decay.models.interface import Message, Request, as_plain_text
from llm_decay.models.settings import RemoteModel
from llm_decay.models.text import valid_unicode

# /completions stops at 16 tokens unless it is given a limit. This is the limit where the context's size is unknown.
_COMPLETION_TOKENS = 4096
_SHORTEST_COMPLETION = 16


def sampling_options(request: Request, seed: int) -> dict[str, Any]:
    sampling = request.sampling
    options = {"temperature": sampling.temperature, "top_p": sampling.top_p, "seed": seed}
    return options | ({"top_k": sampling.top_k} if sampling.top_k else {})


def reply_limits(model: RemoteModel, request: Request, prompt_tokens: int) -> list[int | None]:
    """The limits to try in turn, while the server says that prompt and reply would not fit in its context."""
    if limits := [limit for limit in (request.sampling.max_new_tokens, model.max_reply_tokens) if limit]:
        return [min(limits)]
    if model.chat or model.max_tokens_field in model.extra_body:
        return [None]
    # `prompt_tokens` is a lower bound, so leave a margin.
    room = model.context_tokens - prompt_tokens - _SHORTEST_COMPLETION if model.context_tokens else _COMPLETION_TOKENS
    halves: list[int | None] = [room >> n for n in range(room.bit_length()) if room >> n >= _SHORTEST_COMPLETION]
    return halves or [max(1, room)]


def request_body(model: RemoteModel, request: Request, seed: int, limit: int | None) -> dict[str, Any]:
    body: dict[str, Any] = {"model": model.name}
    body |= {"messages": request.messages} if model.chat else {"prompt": as_plain_text(request.messages)}
    for name, value in sampling_options(request, seed).items():
        if name not in model.rejects:
            body[model.seed_field if name == "seed" else name] = value
    if limit:
        body[model.max_tokens_field] = limit
    if request.tools:
        body["tools"] = request.tools
    return dict(valid_unicode(body | model.extra_body))


def with_short_prompt(request: Request) -> Request:
    """The same turns, tools and options, with next to no text."""
    return replace(request, messages=[_short(message) for message in request.messages])


def _short(message: Message) -> Message:
    calls = [call | {"function": call["function"] | {"arguments": "{}"}} for call in message.get("tool_calls") or []]
    texts = {name: "Say yes." for name in ("content", "reasoning_content") if message.get(name)}
    return message | texts | ({"tool_calls": calls} if calls else {})
