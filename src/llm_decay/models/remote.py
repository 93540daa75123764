"""Any OpenAI-compatible endpoint, through the official client, whose back-off honours Retry-After."""

import json
import os
import queue
import re
import sys
import threading
from collections.abc import Callable
from typing import Any

import openai

from llm_decay.core.errors import UserError
from llm_decay.core.hashing import hash_value
from llm_decay.models.interface import (
    PROMPT_SHORTENED,
    PROMPT_TOO_LONG,
    CallRejected,
    Reply,
    Request,
    Status,
    ToolCall,
    as_plain_text,
    status_of,
)
from llm_decay.models.settings import RemoteModel

# Servers agree on no error code for these.
_TOO_LONG = re.compile(r"context[ _](length|window|size)|prompt is too long|too many tokens", re.IGNORECASE)
_FILTERED = re.compile(r"content[ _](filter|policy|management)|invalid_prompt", re.IGNORECASE)


def count_words(text: str) -> int:
    """No tokenizer makes fewer tokens than this of ordinary text."""
    return len(text.split())


class RemoteBackend:
    """`count_tokens` must give at most the tokens that the server sees in a text."""

    samples_as_told = False

    def __init__(self, model: RemoteModel, count_tokens: Callable[[str], int] = count_words) -> None:
        self._model, self._count_tokens = model, count_tokens
        self._address = model.base_url or _variable(model.base_url_env, model, "the endpoint's address")
        # Always given, or the client would send OPENAI_API_KEY to whatever address this is.
        self._key = _variable(model.api_key_env, model, "the API key") if model.api_key_env else "no-key-needed"
        self._client = openai.OpenAI(
            base_url=self._address,
            api_key=self._key,
            max_retries=model.attempts - 1,
            timeout=model.timeout_seconds,
        )
        self._finished: queue.Queue[tuple[str, Reply | Exception]] = queue.Queue()
        self._answered = False
        self._dropped: set[str] = set()
        self._served: set[str] = set()
        # The address is left out: a local server's port changes, and the model does not.
        self.identity = model.model_dump(include={"name", "chat", "max_reply_tokens", "rejects", "extra_body"})
        self.facts: dict[str, Any] = {"device": "remote", "served_as": [], "options_not_sent": []}
        self.prices = model.prices
        # One call at a time until the first reply, so that a wrong key or name costs one call.
        self.capacity = 1

    def submit(self, key: str, request: Request, seed: int) -> None:
        def call() -> None:
            try:
                self._finished.put((key, self._call(key, request, seed)))
            except Exception as error:
                self._finished.put((key, error))

        threading.Thread(target=call, daemon=True).start()

    def collect(self) -> list[tuple[str, Reply]]:
        key, outcome = self._finished.get()
        if isinstance(outcome, Exception):
            raise outcome
        if self._answered:
            self.capacity = self._model.concurrency
        self.facts |= {"served_as": sorted(self._served), "options_not_sent": sorted(self._dropped)}
        return [(key, outcome)]

    def _call(self, key: str, request: Request, seed: int) -> Reply:
        at_least = self._count_tokens(as_plain_text(request.messages))
        if self._model.context_tokens and at_least >= self._model.context_tokens:
            return Reply(Status.FAILED, detail=PROMPT_TOO_LONG)
        options = self._options(request, seed)
        # Until the endpoint has answered once, a fault is most likely a wrong address: say so soon.
        client = (
            self._client if self._answered else self._client.with_options(max_retries=min(2, self._model.attempts - 1))
        )
        try:
            create: Any = client.chat.completions.create if self._model.chat else client.completions.create
            response = create(**options)
        except (openai.APIError, json.JSONDecodeError) as error:
            return self._failure(key, error)
        if not getattr(response, "choices", None):
            return Reply(Status.FAILED, detail="the response held no reply")
        self._answered = True
        self._served.add(str(response.model))
        # A prompt that the server counts as filling the whole context was cut to fit it.
        plausible = range(at_least, self._model.context_tokens or sys.maxsize)
        return _read(response, plausible, hash_value(options.get("messages") or options["prompt"]))

    def _options(self, request: Request, seed: int) -> dict[str, Any]:
        model, sampling = self._model, request.sampling
        options: dict[str, Any] = {"temperature": sampling.temperature, "top_p": sampling.top_p, "seed": seed}
        if sampling.top_k:
            options["top_k"] = sampling.top_k
        self._dropped |= options.keys() & set(model.rejects)
        options = {name: value for name, value in options.items() if name not in model.rejects}
        if limits := [limit for limit in (sampling.max_new_tokens, model.max_reply_tokens) if limit]:
            options[model.max_tokens_field] = min(limits)
        if request.tools:
            options["tools"] = request.tools
        prompt = {"messages": request.messages} if model.chat else {"prompt": as_plain_text(request.messages)}
        return {"model": model.name, **prompt, "extra_body": options | model.extra_body}

    def _failure(self, key: str, error: Exception) -> Reply:
        said = " ".join(str(error).replace(self._key, "<key>").split())[:400]
        code = getattr(error, "status_code", None)
        if code in (400, 413, 422) and _TOO_LONG.search(said):
            return Reply(Status.FAILED, detail=PROMPT_TOO_LONG)
        if code in (400, 403) and _FILTERED.search(said):
            return Reply(Status.REFUSED, detail="content_filter")
        name = self._model.name
        if code in (401, 403):
            variable = self._model.api_key_env or "a variable named by the model's api_key_env"
            # What the server said may quote part of the key.
            raise CallRejected(
                key,
                f"The endpoint refused the key for '{name}' (HTTP {code}). Put a valid one in {variable}.",
            )
        if code == 404:
            raise CallRejected(key, f"The endpoint has no model '{name}'. Check its name and base_url. ({said})")
        if code == 402 or "insufficient_quota" in said:
            raise CallRejected(key, f"The account behind '{name}' is out of credit. Top it up. ({said})")
        if code in (400, 422):
            raise CallRejected(
                key,
                f"The endpoint rejected a request for '{name}'. Check the model's name; if an option is at fault, "
                f"list it under `rejects` or change `max_tokens_field`. ({said})",
            )
        if not self._answered and code != 429:
            raise CallRejected(key, f"No reply from the endpoint of '{name}'. Check base_url and the server. ({said})")
        return Reply(Status.FAILED, detail=said)


def _variable(name: str | None, model: RemoteModel, content: str) -> str:
    if not (value := os.environ.get(name or "", "").strip()):
        raise UserError(f"The model '{model.name}' needs {content} in the variable {name}. Set it and run again.")
    return value


def _read(response: Any, plausible_prompt_tokens: range, prompt_sha256: str) -> Reply:
    choice, usage = response.choices[0], response.usage
    message = getattr(choice, "message", None)
    text = (message.content if message else getattr(choice, "text", "")) or ""
    calls = tuple(
        ToolCall(call.id, call.function.name, call.function.arguments)
        for call in getattr(message, "tool_calls", None) or ()
    )
    prompt_tokens, reply_tokens = (getattr(usage, name, 0) or 0 for name in ("prompt_tokens", "completion_tokens"))
    status, detail = status_of(text, calls, choice.finish_reason == "length"), choice.finish_reason or ""
    if prompt_tokens and prompt_tokens not in plausible_prompt_tokens:
        status, detail = Status.FAILED, PROMPT_SHORTENED
    elif refusal := getattr(message, "refusal", None):
        status, text = Status.REFUSED, refusal
    elif choice.finish_reason == "content_filter":
        status = Status.REFUSED
    elif choice.finish_reason in ("error", "abort"):
        status = Status.FAILED
    return Reply(status, text, calls, prompt_tokens, reply_tokens, detail, prompt_sha256)
