"""Messages to token ids, and a local model's tokens to its answer, reasoning and tool calls."""

import json
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple

from llm_decay.core.errors import UserError
from llm_decay.models.interface import Message, Reply, Status, Tool, ToolCall, as_plain_text
from llm_decay.models.reasoning import closing_of, split_reasoning
from llm_decay.models.tool_calls import json_or_text, numbered, read_tool_calls

# Some chat templates print today's date, which would make every day's prompt another one.
# transformers passes them no function of ours, so this macro takes the place of its own.
_TODAY = datetime(2025, 1, 1)
_FILL_IN = "".join(f".replace('%{code}', '{_TODAY.strftime('%' + code)}')" for code in "YymdbBaAHMS")
_STOPPED_CLOCK = "{% macro strftime_now(format) %}{{ format" + _FILL_IN + " }}{% endmacro %}"
_TOOL_NOTICE = (
    "You can call these tools:\n{tools}\n"
    'To call one, write <tool_call>{{"name": "its name", "arguments": {{...}}}}</tool_call>'
)
# What a template does with this word shows what it does with a turn.
_SAMPLE = "Lorem0ipsum"
_QUESTION = {"role": "user", "content": "?"}
_SILENCE = {"role": "assistant", "content": ""}
# With these gpt-oss, Llama, GLM and Gemma wait for a tool's result. Not every model's files list them as end tokens.
_CALL_ENDS = ("<|call|>", "<|eom_id|>", "<|observation|>", "<|tool_response>")


class Written(NamedTuple):
    text: str
    tool_calls: tuple[ToolCall, ...] = ()
    reasoning: str = ""


def uses_template(chat: bool | None, has_template: bool) -> bool:
    if chat and not has_template:
        raise UserError("This model has no chat template. Set `chat: false`, or use its instruction-tuned form.")
    return has_template if chat is None else chat


class Prompter:
    """`chat` says whether to use the tokenizer's chat template. By default it is used if there is one."""

    def __init__(self, tokenizer: Any, chat: bool | None = None) -> None:
        self.tokenizer = tokenizer
        self.chat = uses_template(chat, bool(tokenizer.chat_template))
        self._known: dict[str, bool] = {}

    def template(self, tools: list[Tool] | None = None) -> str:
        """The chat template, with its clock stopped."""
        return _STOPPED_CLOCK + self.tokenizer.get_chat_template(tools=tools)

    def answering_template(self) -> str:
        """The same, with any reasoning over when the reply starts: for scoring an answer that the model is given."""
        if not self.before_answer:
            return self.template()
        closing = "{% if add_generation_prompt %}{{ " + json.dumps(self.before_answer) + " }}{% endif %}"
        return self.template().removesuffix("\n") + closing

    @cached_property
    def before_answer(self) -> str:
        """What stands between a prompt and an answer with no reasoning: an empty block, the end of one, or nothing."""
        if not self.chat:
            return ""
        prompt, opening = self.render([_QUESTION]), self._sample_turn[0]
        gap = opening.removeprefix(prompt) if opening.startswith(prompt) else ""
        if gap.strip() and split_reasoning(gap + _SAMPLE, prompt).answer == _SAMPLE:
            return gap
        return gap + closing if (closing := closing_of(prompt + gap)) else ""

    @property
    def after_answer(self) -> str:
        """What ends the assistant's turn."""
        return self._sample_turn[2].rstrip()

    @cached_property
    def _sample_turn(self) -> tuple[str, str, str]:
        answered = [_QUESTION, {"role": "assistant", "content": _SAMPLE}]
        return (self._tried(answered, None, False) or "").partition(_SAMPLE)

    def end_tokens(self, listed: Iterable[int | None]) -> set[int]:
        """Those that the model lists, and the end of a turn, which a converted or tuned model's files often omit."""
        ends = {token for token in (*listed, self.tokenizer.eos_token_id) if token is not None}
        if not self.chat:
            return ends
        closing = set(self.encode(self.after_answer))
        if not ends & closing and len(special := closing & self._special.keys()) == 1:
            ends |= special
        return ends | {token for name, token in self.tokenizer.get_added_vocab().items() if name in _CALL_ENDS}

    def render(self, messages: list[Message], tools: list[Tool] | None = None, open_reply: bool = True) -> str:
        if tools:
            # A template may refuse what the model itself wrote, such as two calls in one turn.
            if self._knows(tools) and (native := self._tried(self._fitted(messages, tools), tools, open_reply)):
                return native
            messages = _spell_out(messages, tools)
        if not self.chat:
            return as_plain_text(messages)
        return self._applied(self._fitted(messages, None), None, open_reply)

    def encode(self, rendered: str) -> list[int]:
        """A chat template writes its own start token, so the tokenizer must not add another."""
        return self.tokenizer(rendered, add_special_tokens=not self.chat, verbose=False)["input_ids"]

    def decode(self, ids: list[int], prompt: str, tools: list[Tool] | None) -> tuple[str, tuple[ToolCall, ...]]:
        """A reply's text and its tool calls."""
        written = self.read(ids, prompt, tools)
        return written.text, written.tool_calls

    def read(self, ids: list[int], prompt: str, tools: list[Tool] | None) -> Written:
        """The markers of reasoning and of calls are often special tokens, so those are dropped last."""
        plain, shown = self.tokenizer.decode(ids, skip_special_tokens=True), self.tokenizer.decode(ids)
        answer, reasoning = split_reasoning(shown, prompt)
        calls: tuple[ToolCall, ...] = ()
        is_plain = answer == shown
        if tools:
            answer, calls = read_tool_calls(answer, tools, native=self._knows(tools))
        parsed = None if calls else self._parsed(ids, prompt, tools)
        if parsed and (parsed.tool_calls or (is_plain and parsed.text.strip() != plain.strip())):
            return parsed
        if is_plain and not calls:
            return Written(plain.strip() if tools else plain)
        for marker in (self._special[token] for token in dict.fromkeys(ids) if token in self._special):
            answer, reasoning = answer.replace(marker, ""), reasoning.replace(marker, "")
        return Written(answer.strip() if tools else answer, calls, reasoning)

    @cached_property
    def _special(self) -> dict[int, str]:
        return {index: token.content for index, token in self.tokenizer.added_tokens_decoder.items() if token.special}

    def _parsed(self, ids: list[int], prompt: str, tools: list[Tool] | None) -> Written | None:
        """By the tokenizer's own description of its replies. That trims the text, so our readers go first."""
        if not (ids and self.chat and getattr(self.tokenizer, "response_template", None)):
            return None
        try:
            message = self.tokenizer.parse_response(ids, prefix=prompt, tools=tools)
            found = [call["function"] for call in message.get("tool_calls") or []] if tools else []
            calls = numbered([(call["name"], call.get("arguments", {})) for call in found])
        except (ValueError, KeyError, TypeError):
            return None
        reasoning = message.get("reasoning_content") or message.get("thinking") or ""
        return Written(message.get("content") or "", calls, reasoning)

    def _applied(self, messages: list[Message], tools: list[Tool] | None, open_reply: bool) -> str:
        try:
            return self.tokenizer.apply_chat_template(
                [_with_parsed_arguments(message) for message in messages],
                tools=tools,
                add_generation_prompt=open_reply,
                tokenize=False,
                chat_template=self.template(tools),
            )
        except Exception as error:  # A template is a program, and may raise anything.
            roles = ", ".join(message["role"] for message in messages[:6])
            raise UserError(
                f"This model's chat template fails on the turns {roles}: {error}\n"
                "Correct its chat_template.jinja, or set `chat: false`."
            ) from error

    def _tried(self, messages: list[Message], tools: list[Tool] | None, open_reply: bool) -> str | None:
        with suppress(UserError):
            return self._applied(messages, tools, open_reply)
        return None

    def _fitted(self, messages: list[Message], tools: list[Tool] | None) -> list[Message]:
        """Where the template refuses a system turn or drops it, its text opens the first user turn."""
        if _SILENCE in messages and self._tried(messages, tools, True) is None:
            # Mistral's templates refuse an empty reply, which the model may well have given.
            messages = [message | {"content": " "} if message == _SILENCE else message for message in messages]
        if not messages or messages[0]["role"] != "system":
            return messages
        system, *rest = messages
        if _SAMPLE in (self._tried([system | {"content": _SAMPLE}, *rest], tools, True) or ""):
            return messages
        if rest and rest[0]["role"] == "user":
            return [rest[0] | {"content": f"{system['content']}\n\n{rest[0]['content']}"}, *rest[1:]]
        return [system | {"role": "user"}, *rest]

    def _knows(self, tools: list[Tool]) -> bool:
        """Whether the template shows tools in a form whose calls can be read back."""
        if (key := json.dumps(tools)) not in self._known:
            self._known[key] = self.chat and self._reads_back(tools)
        return self._known[key]

    def _reads_back(self, tools: list[Tool]) -> bool:
        name, shown = tools[0]["function"]["name"], self._tried([_QUESTION], tools, True) or ""
        if name not in shown:
            return False
        if "<tool_call>" in shown or getattr(self.tokenizer, "response_template", None):
            return True
        calls = numbered([(name, {"text": _SAMPLE})])
        turn = self._tried([_QUESTION, Reply(Status.OK, "", calls).as_message()], tools, False) or ""
        reply = turn.removeprefix(shown) if turn.startswith(shown) else turn.rpartition(_QUESTION["content"])[2]
        answer = split_reasoning(reply.rstrip().removesuffix(self.after_answer), "").answer
        return read_tool_calls(answer, tools, native=True)[1] == calls


def split_tool_calls(text: str) -> tuple[str, tuple[ToolCall, ...]]:
    """A call that does not parse stays in the text: that is the model's mistake to show."""
    return read_tool_calls(text, [])


def _with_parsed_arguments(message: Message) -> Message:
    """The API carries a call's arguments as JSON text; templates expect an object."""
    calls = [
        call | {"function": call["function"] | {"arguments": json_or_text(call["function"]["arguments"])}}
        for call in message.get("tool_calls") or []
    ]
    return message | {"tool_calls": calls} if calls else message


def _spell_out(messages: list[Message], tools: list[Tool]) -> list[Message]:
    """The same conversation in plain turns, for a model whose template knows nothing of tools."""
    notice = _TOOL_NOTICE.format(tools="\n".join(json.dumps(tool["function"]) for tool in tools))
    plain: list[Message] = []
    for message in map(_with_parsed_arguments, messages):
        role, content = message["role"], message.get("content") or ""
        content += "".join(
            f"<tool_call>{json.dumps(call['function'])}</tool_call>" for call in message.get("tool_calls") or []
        )
        if role == "tool":
            role, content = "user", f"<tool_response>{content}</tool_response>"
        if plain and plain[-1]["role"] == role:
            content = f"{plain.pop()['content']}\n{content}"
        plain.append(
            {
                "role": role,
                "content": content if plain or content.startswith(notice) else f"{notice}\n\n{content}",
            }
        )
    return plain
