"""Any OpenAI-compatible endpoint. The parts of a call are in `endpoint/`."""

import queue
import sys
import threading
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import openai

from llm_decay.core.hashing import hash_value
from llm_decay.models.endpoint.client import AttemptWithheld, Client
from llm_decay.models.endpoint.errors import ServerError, error_in
from llm_decay.models.endpoint.names import ServedNames, objection
from llm_decay.models.endpoint.request import reply_limits, request_body, sampling_options, with_short_prompt
from llm_decay.models.endpoint.response import at, read_reply, reported_tokens
from llm_decay.models.interface import (
    PROMPT_REJECTED,
    PROMPT_SHORTENED,
    PROMPT_TOO_LONG,
    REPLY_UNPARSED,
    CallRejected,
    Reply,
    Request,
    Status,
    as_plain_text,
)
from llm_decay.models.reasoning import split_reasoning
from llm_decay.models.settings import RemoteModel
from llm_decay.models.store import ReplyStore
from llm_decay.models.usage import Usage


def count_words(text: str) -> int:
    """No tokenizer makes fewer tokens than this of ordinary text."""
    return len(text.split())


class RemoteBackend:
    """`count_tokens` must give at most the tokens that the server sees in a text."""

    samples_as_told = False
    client_type = Client

    def __init__(self, model: RemoteModel, count_tokens: Callable[[str], int] = count_words) -> None:
        self._model, self._count_tokens = model, count_tokens
        # The saved replies of a retired model need neither an address nor a key.
        self._client = None if model.retired else self.client_type(model)
        self._finished: queue.Queue[tuple[str, Reply | Exception]] = queue.Queue()
        self._answered = False
        self._dropped: set[str] = set()
        self._served: set[str] = set()
        self._names: ServedNames | None = None
        # The address is left out: a local server's port changes, and the model does not.
        self.identity = model.model_dump(
            include={"name", "chat", "max_reply_tokens", "rejects", "extra_body", "seed_field"}
        )
        self.facts: dict[str, Any] = {"device": "remote", "served_as": [], "options_not_sent": []}
        self.prices = model.prices
        # One call at a time until the first reply, so that a wrong key or name costs one call.
        self.capacity = 1

    def attach(self, store: ReplyStore, usage: Usage) -> None:
        self._names = ServedNames(store, hash_value(self.identity))
        self._served.update(self._names.read())
        self.facts["served_as"] = sorted(self._served)
        if self._client:
            self._client.count_in(usage)

    def submit(self, key: str, request: Request, seed: int) -> None:
        def call() -> None:
            try:
                self._finished.put((key, self._call(key, request, seed)))
            except AttemptWithheld as spent:
                self._finished.put((key, CallRejected(key, str(spent))))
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
        model, text = self._model, as_plain_text(request.messages)
        at_least = self._count_tokens(text)
        if model.context_tokens and at_least >= model.context_tokens:
            return Reply(Status.FAILED, detail=PROMPT_TOO_LONG)
        self._dropped |= sampling_options(request, seed).keys() & set(model.rejects)
        for limit in reply_limits(model, request, at_least):
            body, error = self._post(key, request_body(model, request, seed, limit))
            if not (error and error.is_too_long):
                break
        has_choice = bool(at(body, "choices", 0))
        if has_choice:
            self._answered = True
        if error:
            reply = self._failure(key, error, request_body(model, with_short_prompt(request), seed, limit))
        elif not has_choice:
            reply = Reply(Status.FAILED, detail="the response held no reply")
        else:
            self._check_name(key, at(body, "model"))
            reply = read_reply(body, _rendered(text, model.chat), model.ok_finish_reasons)
            reply = replace(reply, prompt_sha256=hash_value(request.messages if model.chat else text))
        prompt_tokens, reply_tokens = reported_tokens(body)
        # A prompt that the server counts as filling the whole context was cut to fit it.
        if not error and prompt_tokens and prompt_tokens not in range(at_least, model.context_tokens or sys.maxsize):
            reply = replace(reply, status=Status.FAILED, detail=PROMPT_SHORTENED)
        return replace(reply, prompt_tokens=prompt_tokens, reply_tokens=reply_tokens)

    def _post(self, key: str, sent: dict[str, Any]) -> tuple[Any, ServerError | None]:
        if self._client is None:
            raise CallRejected(key, _retirement(self._model))
        # Until the endpoint has answered once, a fault is most likely a wrong address: say so soon.
        attempts = self._model.attempts if self._answered else min(3, self._model.attempts)
        try:
            status, body = self._client.post(key, sent, attempts)
            error = error_in(status, body)
        except openai.APIConnectionError as lost:
            body, error = None, ServerError(None, f"{lost} {lost.__cause__ or ''}".strip())
        return body, error and ServerError(error.code, self._client.without_key(error.words))

    def _failure(self, key: str, error: ServerError, short: dict[str, Any]) -> Reply:
        """`short` is the same request with a short prompt, which shows whether the prompt was at fault."""
        if error.is_unparsed_reply:
            return Reply(Status.FAILED, detail=REPLY_UNPARSED)
        if error.is_too_long:
            return Reply(Status.FAILED, detail=PROMPT_TOO_LONG)
        if error.is_filtered:
            return Reply(Status.REFUSED, detail="content_filter")
        if error.may_be_the_prompt:
            body, again = self._post(key, short)
            if not again and at(body, "choices", 0):
                return Reply(Status.FAILED, detail=f"{PROMPT_REJECTED} ({error})")
        return self._fault(key, error)

    def _fault(self, key: str, error: ServerError) -> Reply:
        """For an error that the prompt did not cause."""
        if reason := error.reason_to_stop(self._model):
            raise CallRejected(key, reason)
        # After a restart, the first call may be the one prompt on which a sound server fails.
        if self._answered or error.code == 429 or (error.code and self._served):
            return Reply(Status.FAILED, detail=str(error))
        is_proxied = self._client and self._client.uses_proxy
        proxy = " The call went to the proxy that the environment names: NO_PROXY exempts a host." if is_proxied else ""
        raise CallRejected(
            key, f"No reply from the endpoint of '{self._model.name}'. Check base_url and the server.{proxy} ({error})"
        )

    def _check_name(self, key: str, served: Any) -> None:
        if not (isinstance(served, str) and served.strip()):
            return
        model = self._model
        if reason := self._names.admit(model, served) if self._names else objection(model, served, [*self._served]):
            raise CallRejected(key, reason)
        self._served.add(served)


def _rendered(prompt: str, is_chat: bool) -> str | None:
    """For `split_reasoning`. If the messages hold a lone closing tag, one in the reply is most likely a copy of it."""
    if not is_chat:
        return prompt
    return "" if split_reasoning(f"a {prompt}").reasoning else None


def _retirement(model: RemoteModel) -> str:
    assert model.retired
    return (
        f"The model '{model.name}' was retired{f' on {model.retired.since}' if model.retired.since else ''}, and this "
        f"run needs a reply that is not saved. Its successor is '{model.retired.successor}': name that model in the "
        "study's config in its place. If your endpoint still serves the model, set its `retired` to null."
    )
