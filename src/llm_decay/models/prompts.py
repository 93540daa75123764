"""Messages to token ids, and a local model's text to tool calls."""

import json
import re
from datetime import datetime
from typing import Any

from llm_decay.core.errors import UserError
from llm_decay.models.interface import Message, Tool, ToolCall, as_plain_text

# Some chat templates print today's date, which would make every day's prompt another one.
# transformers passes them no function of ours, so this macro takes the place of its own.
_TODAY = datetime(2025, 1, 1)
_FILL_IN = "".join(f".replace('%{code}', '{_TODAY.strftime('%' + code)}')" for code in "YymdbBaAHMS")
_STOPPED_CLOCK = "{% macro strftime_now(format) %}{{ format" + _FILL_IN + " }}{% endmacro %}"
_TOOL_NOTICE = (
    "You can call these tools:\n{tools}\n"
    'To call one, write <tool_call>{{"name": "its name", "arguments": {{...}}}}</tool_call>'
)
_TOOL_CALL = re.compile(r"<tool_call>(.*?)</tool_call>", re.DOTALL)


class Prompter:
    """`chat` says whether to use the tokenizer's chat template. By default it is used if there is one."""

    def __init__(self, tokenizer: Any, chat: bool | None = None) -> None:
        if chat and not tokenizer.chat_template:
            raise UserError("This model has no chat template. Set `chat: false`, or use its instruction-tuned form.")
        self.tokenizer = tokenizer
        self.chat = bool(tokenizer.chat_template) if chat is None else chat

    def template(self, tools: list[Tool] | None = None) -> str:
        """The chat template, with its clock stopped."""
        return _STOPPED_CLOCK + self.tokenizer.get_chat_template(tools=tools)

    def render(self, messages: list[Message], tools: list[Tool] | None = None, open_reply: bool = True) -> str:
        if tools and not self._knows(tools):
            messages, tools = _spell_out(messages, tools), None
        if not self.chat:
            return as_plain_text(messages)
        return self.tokenizer.apply_chat_template(
            [_with_parsed_arguments(message) for message in messages],
            tools=tools,
            add_generation_prompt=open_reply,
            tokenize=False,
            chat_template=self.template(tools),
        )

    def encode(self, rendered: str) -> list[int]:
        """A chat template writes its own start token, so the tokenizer must not add another."""
        return self.tokenizer(rendered, add_special_tokens=not self.chat, verbose=False)["input_ids"]

    def decode(self, ids: list[int], prompt: str, tools: list[Tool] | None) -> tuple[str, tuple[ToolCall, ...]]:
        """A reply's text and its tool calls."""
        if tools and self._knows(tools) and getattr(self.tokenizer, "response_template", None):
            message = self.tokenizer.parse_response(ids, prefix=prompt, tools=tools)
            found = [call["function"] for call in message.get("tool_calls") or []]
            return message.get("content") or "", _numbered(found)
        text = self.tokenizer.decode(ids, skip_special_tokens=True)
        return split_tool_calls(text) if tools else (text, ())

    def _knows(self, tools: list[Tool]) -> bool:
        """Whether the template shows tools in a form whose calls can be read back."""
        if not self.chat:
            return False
        shown = self.tokenizer.apply_chat_template([{"role": "user", "content": "?"}], tools=tools, tokenize=False)
        readable = "<tool_call>" in shown or getattr(self.tokenizer, "response_template", None)
        return tools[0]["function"]["name"] in shown and bool(readable)


def split_tool_calls(text: str) -> tuple[str, tuple[ToolCall, ...]]:
    """A call that is not valid JSON with a name stays in the text: that is the model's mistake to show."""
    found = []

    def take(match: re.Match[str]) -> str:
        call = _json_or_text(match[1])
        if not isinstance(call, dict) or not isinstance(call.get("name"), str):
            return match[0]
        found.append(call)
        return ""

    return _TOOL_CALL.sub(take, text).strip(), _numbered(found)


def _numbered(calls: list[dict[str, Any]]) -> tuple[ToolCall, ...]:
    return tuple(
        ToolCall(f"call{number:05}", call["name"], json.dumps(call.get("arguments", {})))
        for number, call in enumerate(calls)
    )


def _json_or_text(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text


def _with_parsed_arguments(message: Message) -> Message:
    """The API carries a call's arguments as JSON text; templates expect an object."""
    calls = [
        call | {"function": call["function"] | {"arguments": _json_or_text(call["function"]["arguments"])}}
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
