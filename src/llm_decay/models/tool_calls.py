"""Reads tool calls from a local model's text, in the format of each open family."""

import ast
import json
import re
from collections.abc import Callable
from typing import Any

from llm_decay.models.interface import Tool, ToolCall

# A function's name, and its arguments.
Call = tuple[str, Any]
# An argument between tags is text, and only the tool's schema says whether it stands for a number or a list.
Typed = Callable[[str, str, str], Any]
Reader = Callable[[str, Typed], list[Call]]

_BROKEN = (ValueError, SyntaxError, TypeError, RecursionError, MemoryError)
_JSON = json.JSONDecoder(strict=False)
# DeepSeek's tokens have a full-width bar, and a low block for a space.
_BAR, _SPACE = "\uff5c", "\u2581"
_DSML = f"{_BAR}DSML{_BAR} ?"


def _deepseek(words: str) -> str:
    return f"<{_BAR}{words.replace(' ', _SPACE)}{_BAR}>"


def _whole(pattern: str, text: str) -> re.Match[str]:
    if not (found := re.fullmatch(pattern, text.strip(), re.DOTALL)):
        raise ValueError(text)
    return found


def _each(pattern: str, text: str) -> list[Any]:
    """The groups of each match, in a text that has nothing but matches."""
    if re.sub(pattern, "", text, flags=re.DOTALL).strip():
        raise ValueError(text)
    return re.findall(pattern, text, re.DOTALL)


def _json_calls(text: str, typed: Typed) -> list[Call]:
    """One object with a name, a list of them, or several between semicolons."""
    found: list[Any] = []
    while text := text.lstrip("; \r\n\t"):
        value, end = _JSON.raw_decode(text)
        found += value if isinstance(value, list) else [value]
        text = text[end:]
    if not all(isinstance(call, dict) and isinstance(call.get("name"), str) for call in found):
        raise ValueError(found)
    return [(call["name"], call.get("arguments", call.get("parameters", {}))) for call in found]


def _told_call(text: str, typed: Typed) -> list[Call]:
    call = json.loads(text)
    is_named = isinstance(call, dict) and isinstance(call.get("name"), str)
    return [(call["name"], call.get("arguments", {}))] if is_named else []


def _python_calls(text: str, typed: Typed) -> list[Call]:
    """`[f(a=1), g()]`, or a call to a line. Only literals are read, and nothing is run."""
    calls = []
    for statement in ast.parse(text.strip()).body:
        value = getattr(statement, "value", None)
        for node in value.elts if isinstance(value, ast.List) else [value]:
            if not isinstance(node, ast.Call) or node.args or not all(keyword.arg for keyword in node.keywords):
                raise ValueError(text)
            calls.append((ast.unparse(node.func), {keyword.arg: _literal(keyword.value) for keyword in node.keywords}))
    return calls


def _literal(node: ast.expr) -> Any:
    """Models mix JSON's true, false and null into Python."""
    return json.loads(node.id) if isinstance(node, ast.Name) else json.loads(json.dumps(ast.literal_eval(node)))


def _tagged_call(text: str, typed: Typed) -> list[Call]:
    """Three families use <tool_call>: Hermes and Qwen with JSON, Qwen3-Coder with XML, and GLM with pairs of tags."""
    if text.lstrip().startswith(("{", "[")):
        return _json_calls(text, typed)
    if text.lstrip().startswith("<function="):
        calls = []
        for name, inside in _each(r"<function=([^>]+)>(.*?)</function>", text):
            pairs = _each(r"<parameter=([^>]+)>\n?(.*?)\n?</parameter>", inside)
            calls.append((name, {key: typed(name, key, value) for key, value in pairs}))
        return calls
    name, inside = _whole(r"([\w.-]+)(.*)", text).groups()
    pairs = _each(r"<arg_key>(.*?)</arg_key>\s*<arg_value>(.*?)</arg_value>", inside)
    return [(name, {key: typed(name, key, value) for key, value in pairs})]


def _mistral_calls(text: str, typed: Typed) -> list[Call]:
    """A JSON list in the older tokenizers, and a name before its arguments in the newer."""
    if text.lstrip().startswith("["):
        return _json_calls(text, typed)
    name, arguments = _whole(r"([\w.-]+)\s*(?:\[CALL_ID\]\w*)?(?:\[ARGS\])?\s*(\{.*)", text).groups()
    return [(name, _JSON.decode(arguments))]


def _harmony_call(text: str, typed: Typed) -> list[Call]:
    name, arguments = _whole(r"([\w.-]+).*?<\|message\|>(.*)", text).groups()
    return [(name, _JSON.decode(arguments))]


def _deepseek_calls(text: str, typed: Typed) -> list[Call]:
    """V3 and R1 put the name after the separator, and fence the arguments. V3.1 puts it before."""
    calls = []
    for call in _each(f"{_deepseek('tool call begin')}(.*?){_deepseek('tool call end')}", text):
        fenced = re.fullmatch(rf"function{_deepseek('tool sep')}(\S+)\s*```json(.*)```\s*", call, re.DOTALL)
        name, arguments = (fenced or _whole(f"(.+?){_deepseek('tool sep')}(.*)", call)).groups()
        calls.append((name, _JSON.decode(arguments)))
    return calls


def _dsml_calls(text: str, typed: Typed) -> list[Call]:
    """DeepSeek from V3.2 on."""
    parameter = f'<{_DSML}parameter name="([^"]+)" string="(true|false)">(.*?)</{_DSML}parameter>'
    return [
        (name, {key: value if raw == "true" else _JSON.decode(value) for key, raw, value in _each(parameter, inside)})
        for name, inside in _each(f'<{_DSML}invoke name="([^"]+)">(.*?)</{_DSML}invoke>', text)
    ]


def _kimi_calls(text: str, typed: Typed) -> list[Call]:
    call = r"<\|tool_call_begin\|>\s*(?:functions\.)?(?!functions\.)([\w.-]+):\d+\s*<\|tool_call_argument_begin\|>(.*?)"
    return [(name, _JSON.decode(arguments)) for name, arguments in _each(call + r"<\|tool_call_end\|>", text)]


def _gemma_call(text: str, typed: Typed) -> list[Call]:
    """JSON with bare keys, and with a token in place of quotes and escapes."""
    name, arguments = _whole(r"call:([\w.-]+)(\{.*)", text).groups()
    pieces = re.split(r'<\|"\|>|<escape>', arguments)
    pieces[::2] = [re.sub(r"([\w.-]+)\s*:", r'"\1":', piece) for piece in pieces[::2]]
    pieces[1::2] = map(json.dumps, pieces[1::2])
    return [(name, _JSON.decode("".join(pieces)))]


def _llama_calls(text: str, typed: Typed) -> list[Call]:
    return (_json_calls if re.match(r"\s*\[?\s*\{", text) else _python_calls)(text, typed)


# Patterns for what opens and closes calls, and the reader of what lies between.
_FORMATS: list[tuple[str, str, Reader]] = [
    ("<(?:seed:)?tool_call>", "</(?:seed:)?tool_call>", _tagged_call),
    (r"\[TOOL_CALLS\]", r"(?=\[TOOL_CALLS\])|\Z", _mistral_calls),
    (r"(?:<\|start\|>assistant)?(?:<\|channel\|>\w+)? ?to=functions\.", r"<\|call\|>", _harmony_call),
    (_deepseek("tool calls begin"), rf"{_deepseek('tool calls end')}|\Z", _deepseek_calls),
    (rf"<{_DSML}\w*calls>", rf"</{_DSML}\w*calls>", _dsml_calls),
    (r"<\|tool_calls_section_begin\|>", r"<\|tool_calls_section_end\|>", _kimi_calls),
    (r"<\|tool_call>|<start_function_call>", r"<tool_call\|>|<end_function_call>", _gemma_call),
    (r"<\|python_(?:tag|start)\|>(?:<\|python_end\|>)?", r"<\|python_end\|>|\Z", _llama_calls),
    (r"<\|tool_call_start\|>", r"<\|tool_call_end\|>", _python_calls),  # LFM2
    ("<function_calls>", "</function_calls>", _python_calls),  # Olmo 3
]
# One pass, so that a marker inside an argument is never taken for another call.
_ANY_CALL = re.compile("|".join(f"(?:{opens})(.*?)(?:{closes})" for opens, closes, _ in _FORMATS), re.DOTALL)


def read_tool_calls(text: str, tools: list[Tool], native: bool = False) -> tuple[str, tuple[ToolCall, ...]]:
    """The text around the calls, and the calls. One that does not parse stays in the text: that is the model's mistake.

    `native` says that the model's own template showed the tools. Then a reply that is nothing but calls to them counts
    too, as Llama writes them. Otherwise JSON in <tool_call> must be as the model was told to write it.
    """
    schemas = {tool["function"]["name"]: tool["function"].get("parameters") or {} for tool in tools}
    found: list[Call] = []

    def typed(name: str, key: str, value: str) -> Any:
        kinds = schemas.get(name, {}).get("properties", {}).get(key, {}).get("type", "string")
        return value if "string" in kinds else json_or_text(value.lower() if kinds == "boolean" else value)

    def attempt(reader: Reader, inside: str) -> list[Call]:
        try:
            return reader(inside, typed)
        except _BROKEN:
            return []

    def take(match: re.Match[str]) -> str:
        assert match.lastindex
        reader, inside = _FORMATS[match.lastindex - 1][2], match[match.lastindex]
        if reader is _tagged_call and not native and not re.match(r"\s*(<function=|[\w.-]+\s*<arg_key>)", inside):
            reader = _told_call
        calls = attempt(reader, inside)
        found.extend(calls)
        return "" if calls else match[0]

    if native and (calls := attempt(_llama_calls, text)) and all(name in schemas for name, _ in calls):
        return "", numbered(calls)
    return _ANY_CALL.sub(take, text).strip(), numbered(found)


def numbered(calls: list[Call]) -> tuple[ToolCall, ...]:
    """Mistral's templates take only ids of nine letters and digits."""
    return tuple(ToolCall(f"call{at:05}", name, json.dumps(arguments)) for at, (name, arguments) in enumerate(calls))


def json_or_text(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text
