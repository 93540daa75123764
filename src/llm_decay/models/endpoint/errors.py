"""What a server's error means. Servers agree on neither a layout nor a code, so this goes by their words too."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from llm_decay.models.endpoint.response import at
from llm_decay.models.settings import RemoteModel

_TOO_LONG = re.compile(
    r"context[ _-](length|window|size|limit)|(max|maximum)[ _](model|prompt|sequence|input)[ _](len|tokens)"
    r"|(prompt|input|request|message)s?\b[^.]{0,40}(?<!took)(?<!takes)(?<!taking)(?<!waited) too (long|large)"
    r"|too many (\w+ )?tokens|string_above_max_length"
    r"|(prompt|input)[ _](length|token count|tokens)\b.{0,40}\bexceed|exceed\w* .{0,20}token limit"
    r"|`inputs` (tokens \+|must have less than)",
    re.IGNORECASE,
)
_FILTERED = re.compile(
    r"content[ _](filter|policy|management)|invalid_prompt|requires moderation|moderation_blocked|prohibited_content"
    r"|(input|prompt|content) (was|is|has been) flagged",
    re.IGNORECASE,
)
# llama.cpp's, for bytes that are not UTF-8 or a broken tool call. The rest of the message quotes the reply.
_UNPARSED = re.compile(r"Failed to parse input at pos \d|The model produced output that does not match")
_BAD_OPTION = re.compile(
    r"(unsupported|unrecognized|unknown)[ _](parameter|value|request|argument|field|name)|extra_forbidden"
    r"|`top_p` must be|invalid[ _]model",
    re.IGNORECASE,
)
_BAD_KEY = re.compile(r"api[ _]key[ _](not valid|invalid|expired)|(invalid|incorrect)[ _]api[ _]key", re.IGNORECASE)
_NO_CREDIT = re.compile(r"insufficient_quota|credit balance", re.IGNORECASE)
# These quote the prompt, whose words say nothing about the error.
_QUOTES = ("input", "flagged_input")


@dataclass(frozen=True)
class ServerError:
    # The HTTP status, or the one that an error within an HTTP 200 states. None if there was neither.
    code: int | None
    words: str

    def __str__(self) -> str:
        return f"{f'HTTP {self.code}: ' if self.code else ''}{self.words[:400]}"

    @property
    def is_unparsed_reply(self) -> bool:
        return self.code == 500 and bool(_UNPARSED.match(self.words))

    @property
    def is_too_long(self) -> bool:
        if self.is_unparsed_reply:
            return False
        if self.code == 429:
            # "Too many tokens" is a rate limit here, but this request alone is over the limit.
            return "request too large" in self.words.lower()
        return self.code == 413 or (self.code not in (401, 402) and bool(_TOO_LONG.search(self.words)))

    @property
    def is_filtered(self) -> bool:
        return self.code not in (401, 402, 429) and bool(_FILTERED.search(self.words))

    @property
    def may_be_the_prompt(self) -> bool:
        """A rejection that does not say whether the prompt or an option is at fault."""
        return self.code in (400, 422) and not any(
            one.search(self.words) for one in (_BAD_OPTION, _BAD_KEY, _NO_CREDIT)
        )

    def reason_to_stop(self, model: RemoteModel) -> str | None:
        """The cause and the remedy, if every other call would meet this error too."""
        name = model.name
        if self.code in (401, 403) or (self.code == 400 and _BAD_KEY.search(self.words)):
            variable = model.api_key_env or "a variable named by the model's api_key_env"
            # What the server said may quote part of the key.
            return f"The endpoint refused the key for '{name}' (HTTP {self.code}). Put a valid one in {variable}."
        if self.code == 404:
            return f"The endpoint has no model '{name}'. Check its name and base_url. ({self})"
        if self.code == 402 or _NO_CREDIT.search(self.words):
            return f"The account behind '{name}' is out of credit. Top it up. ({self})"
        if self.code in (400, 422):
            seed = " Mistral needs `seed_field: random_seed`." if re.search(r"\bseed\b", self.words) else ""
            return (
                f"The endpoint rejected a request for '{name}'. Check the model's name; if an option is at fault, "
                f"list it under `rejects` or change `max_tokens_field`.{seed} ({self})"
            )
        return None


def error_in(status: int, body: Any) -> ServerError | None:
    """With HTTP 200, an error can stand in the body or in its choice. Gemini puts its body in a list."""
    if status >= 300:
        return ServerError(status, _words(body))
    body = at(body, 0) or body
    if blocked := at(body, "promptFeedback", "blockReason") or at(body, "prompt_feedback", "block_reason"):
        return ServerError(None, f"content_filter {blocked}")
    error = at(body, "error") or at(body, "choices", 0, "error")
    if not error and not at(body, "choices") and (at(body, "message") or at(body, "detail")):
        error = body
    if not error:
        return None
    codes = (str(at(part, name)) for part in (error, body) for name in ("code", "status", "status_code"))
    return ServerError(next((int(code) for code in codes if re.fullmatch(r"[45]\d\d", code)), None), _words(error))


def _words(value: Any) -> str:
    return " ".join(" ".join(dict.fromkeys(_strings(value))).split())


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from _strings([value[name] for name in sorted(value, key="message".__ne__) if name not in _QUOTES])
    elif isinstance(value, list):
        for part in value:
            yield from _strings(part)
