import json
from functools import cache

import pytest

import toys
from driving import ask
from llm_decay.core.errors import UserError
from llm_decay.models import local
from llm_decay.models.interface import Reply, Request, Status, ToolCall
from llm_decay.models.prompts import Prompter, Written
from llm_decay.models.settings import LocalModel, Sampling
from llm_decay.training.examples import exchange

PROPERTIES = {"path": {"type": "string"}, "text": {"type": "string"}, "line": {"type": "integer"}}
TOOLS = [{"type": "function", "function": {"name": "put", "parameters": {"type": "object", "properties": PROPERTIES}}}]
# A name that looks like a number, and a text with space at both ends and the marks of several formats.
ARGUMENTS = {"path": "12", "text": ' a: "b" <i>{c}\n', "line": 3}
JSON, TEXT = json.dumps(ARGUMENTS), ARGUMENTS["text"]
PYTHON = f"put(path='12', text={TEXT!r}, line=3)"
BAR, SPACE = "\uff5c", "\u2581"
SPECIAL = [
    *("[THINK]", "[/THINK]", "[TOOL_CALLS]", "[ARGS]", "<|python_tag|>", "<|turn|>", "<|tool_call>", "<tool_call|>"),
    *('<|"|>', "<|start|>", "<|channel|>", "<|constrain|>", "<|message|>", "<|end|>", "<|call|>"),
]
TURNS = "{% for m in messages %}{{ m.role }}:{{ m.content }}</s>{% endfor %}"
ASKING = "{% if add_generation_prompt %}assistant:{% endif %}"
WITH_TOOLS = "{{ tools | tojson }} <tool_call>" + TURNS + ASKING
SYSTEM_AND_USER = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "Go."}]


@cache
def prompter_for(template):
    tokenizer = toys.tokenizer(template)
    tokenizer.add_tokens(SPECIAL, special_tokens=True)
    return Prompter(tokenizer)


def read(written, template=WITH_TOOLS, tools=TOOLS):
    prompter = prompter_for(template)
    return prompter.read(prompter.encode(written), "assistant:", tools)


def deepseek(inside):
    begin, end = (f"<{BAR}tool{SPACE}call%s{SPACE}{side}{BAR}>" for side in ("begin", "end"))
    return begin % "s" + begin % "" + inside.replace("|", f"<{BAR}tool{SPACE}sep{BAR}>") + end % "" + end % "s"


MARKED = {
    "Hermes": f'<tool_call>\n{{"name": "put", "arguments": {JSON}}}\n</tool_call>',
    "Qwen3-Coder": "<tool_call>\n<function=put>\n"
    + "".join(f"<parameter={key}>\n{value}\n</parameter>\n" for key, value in ARGUMENTS.items())
    + "</function>\n</tool_call>",
    "GLM": "<tool_call>put\n"
    + "".join(f"<arg_key>{key}</arg_key>\n<arg_value>{value}</arg_value>\n" for key, value in ARGUMENTS.items())
    + "</tool_call>",
    "Mistral, older": f'[TOOL_CALLS] [{{"name": "put", "arguments": {JSON}, "id": "a1b2c3d4e"}}]',
    "Mistral, newer": f"[TOOL_CALLS]put[ARGS]{JSON}",
    "DeepSeek V3": deepseek(f"function|put\n```json\n{JSON}\n```"),
    "DeepSeek V3.1": deepseek(f"put|{JSON}"),
    "DeepSeek V3.2": (
        '<@function_calls>\n<@invoke name="put">\n<@parameter name="path" string="true">12</@parameter>\n'
        f'<@parameter name="text" string="true">{TEXT}</@parameter>\n'
        '<@parameter name="line" string="false">3</@parameter>\n</@invoke>\n</@function_calls>'
    ).replace("@", f"{BAR}DSML{BAR}"),
    "Kimi K2": "<|tool_calls_section_begin|><|tool_call_begin|>functions.put:0<|tool_call_argument_begin|>"
    f"{JSON}<|tool_call_end|><|tool_calls_section_end|>",
    "Gemma 4": f'<|tool_call>call:put{{path:<|"|>12<|"|>,text:<|"|>{TEXT}<|"|>,line:3}}<tool_call|>',
    "LFM2": f"<|tool_call_start|>[{PYTHON}]<|tool_call_end|>",
    "Olmo 3": f"<function_calls>{PYTHON}</function_calls>",
}


@pytest.mark.parametrize("template", [WITH_TOOLS, TURNS + ASKING], ids=["shows tools", "knows none"])
@pytest.mark.parametrize("family", MARKED)
def test_each_familys_calls_are_read_apart_from_text_and_reasoning(family, template):
    calls = tuple(ToolCall(f"call0000{number}", "put", JSON) for number in range(2))
    thought = f"Perhaps {MARKED['Hermes']}"
    assert read(f"[THINK]{thought}[/THINK]Here.\n{MARKED[family] * 2}", template) == Written("Here.", calls, thought)


@pytest.mark.parametrize("family", MARKED)
def test_a_call_that_is_cut_or_broken_is_no_call(family):
    written = MARKED[family]
    for broken in (written[: written.index("{c}")], written.replace("put", "", 1).replace('"name"', "name")):
        text, calls, _ = read(broken)
        assert ("<i>" in text, calls) == (True, ())


@pytest.mark.parametrize(
    "written",
    [
        f'{{"name": "put", "parameters": {JSON}}}',
        f'<|python_tag|>{{"type": "function", "name": "put", "parameters": {JSON}}}',
        f"[{PYTHON}]",
        f"<|channel|>commentary to=functions.put <|constrain|>json<|message|>{JSON}",
        f" to=functions.put<|channel|>commentary json<|message|>{JSON}",
        "<|channel|>analysis<|message|><|end|><|start|>assistant"
        f"<|channel|>commentary to=functions.put<|message|>{JSON}",
    ],
)
def test_llamas_and_harmonys_calls_are_whole_replies(written):
    assert read(written) == Written("", (ToolCall("call00000", "put", JSON),))


@pytest.mark.parametrize(
    ("written", "template"),
    [
        ('{"name": "Ada", "age": 36}', WITH_TOOLS),
        ("[put(path=open('x'))]", WITH_TOOLS),
        (f"I could call [{PYTHON}]", WITH_TOOLS),
        (f"[{PYTHON}]", TURNS + ASKING),
        ("<tool_call>put</tool_call>", TURNS + ASKING),
    ],
)
def test_what_only_looks_like_a_call_stays_text(written, template):
    assert read(written, template) == Written(written)


def test_a_template_shows_tools_itself_if_its_calls_can_be_read_back():
    def template(call):
        turns = TURNS.replace("</s>", "{% for c in m.tool_calls %}" + call + "{% endfor %}</s>")
        return (
            "{{ tools | tojson }}{% if messages[-1].tool_calls | length > 1 %}{{ 1 / 0 }}{% endif %}" + turns + ASKING
        )

    known = prompter_for(template("[TOOL_CALLS]{{ c.function.name }}[ARGS]{{ c.function.arguments | tojson }}"))
    unknown = prompter_for(template("run {{ c.function.name }}"))
    assert known.render(SYSTEM_AND_USER, TOOLS).startswith(json.dumps(TOOLS))
    assert "You can call these tools" in unknown.render(SYSTEM_AND_USER, TOOLS)
    two_calls = Reply(Status.OK, "", (ToolCall("a", "put", JSON), ToolCall("b", "put", JSON))).as_message()
    assert known.render([*SYSTEM_AND_USER, two_calls], TOOLS).count(JSON) == 2


def test_a_tokenizers_own_description_of_replies_is_used():
    tokenizer = toys.tokenizer("{{ tools | tojson }}" + TURNS + ASKING)
    call = {"open": "<do>", "close": "</do>", "repeats": True, "content": "json"}
    tokenizer.response_template = {
        "start_anchor": "assistant:",
        "fields": {
            "reasoning_content": {"open": "<hm>", "close": "</hm>", "content": "text"},
            "tool_calls": call | {"transform": {"type": "function", "function": "{content}"}},
            "content": {"close": "</s>", "content": "text"},
        },
    }
    prompter = Prompter(tokenizer)
    for written, tools, expected in [
        ("<hm>Why?</hm>So.", None, Written("So.", (), "Why?")),
        (" As it is.\n", None, Written(" As it is.\n")),
        (f'<do>{{"name": "put", "arguments": {JSON}}}</do>', TOOLS, Written("", (ToolCall("call00000", "put", JSON),))),
        ("<do>{oops</do>", TOOLS, Written("<do>{oops</do>")),
    ]:
        assert prompter.read(prompter.encode(written), "assistant:", tools) == expected


@pytest.mark.parametrize(
    "turns",
    [
        TURNS.replace("{{ m.role }}", "{{ raise_exception('no') if m.role == 'system' else m.role }}"),
        TURNS.replace("in messages", "in messages if m.role != 'system'"),
    ],
    ids=["refuses", "drops"],
)
def test_a_system_turn_that_a_template_lacks_opens_the_user_turn(turns):
    prompter = prompter_for(turns + ASKING)
    assert prompter.render(SYSTEM_AND_USER) == "user:Be brief.\n\nGo.</s>assistant:"
    assert prompter.render(SYSTEM_AND_USER, TOOLS).startswith("user:You can call these tools")
    assert prompter_for(TURNS).render(SYSTEM_AND_USER) == "system:Be brief.</s>user:Go.</s>"


def test_a_template_that_refuses_empty_turns_gets_past_an_empty_reply():
    prompter = prompter_for(TURNS.replace("m.content", "m.content or raise_exception('empty')"))
    assert prompter.render([Reply(Status.EMPTY).as_message()]) == "assistant: </s>"
    with pytest.raises(UserError, match="chat template fails on the turns user: empty"):
        prompter.render([{"role": "user", "content": ""}])


def test_the_end_of_a_turn_ends_a_reply_though_no_file_lists_it():
    prompter = prompter_for(TURNS.replace("</s>", "<|turn|>\n") + ASKING)
    assert prompter.tokenizer.convert_ids_to_tokens(sorted(prompter.end_tokens([None]))) == [
        "</s>",
        "<|turn|>",
        "<|call|>",
    ]


def template_with(in_prompt, in_turn):
    turns = TURNS.replace("{{ m.content }}", f"{{{{ {in_turn!r} if m.role == 'assistant' }}}}{{{{ m.content }}}}")
    return turns + ASKING.replace("assistant:", f"assistant:{in_prompt}")


@pytest.mark.parametrize(
    ("in_prompt", "in_turn", "before_answer"),
    [
        ("", "", ""),
        ("<think>\n", "", "<think>\n</think>\n\n"),
        ("<think>", "</think>", "<think></think>"),
        ("<think>", "<think>", "<think></think>"),
        ("<think>\n", "<think>\n\n</think>\n\n", "<think>\n\n</think>\n\n"),
        ("", "<think>\n\n</think>\n\n", "<think>\n\n</think>\n\n"),
        ("<|channel>thought\n<channel|>", "", "<|channel>thought\n<channel|>"),
        ("", "<|channel|>final<|message|>", "<|channel|>final<|message|>"),
    ],
)
def test_an_answer_is_tuned_and_scored_after_any_reasoning_is_over(in_prompt, in_turn, before_answer):
    prompter, asked = prompter_for(template_with(in_prompt, in_turn)), [{"role": "user", "content": "Greet."}]
    example = exchange(prompter, "Greet.", "Hello!")
    given = example.learned.index(True)
    context = f"user:Greet.</s>assistant:{before_answer}"
    assert prompter.tokenizer.decode([example.ids[:given], example.ids[given:]]) == [context, "Hello!</s>"]
    assert all(example.learned[given:])
    options = {"chat_template": prompter.answering_template(), "add_generation_prompt": True, "tokenize": False}
    assert prompter.tokenizer.apply_chat_template(asked, **options) == context


def test_tuning_ends_a_turn_that_the_template_leaves_open():
    prompter = prompter_for(TURNS.replace("</s>", "") + ASKING)
    assert prompter.tokenizer.decode(exchange(prompter, "Greet.", "Hello!").ids) == "user:Greet.assistant:Hello!</s>"


@pytest.mark.parametrize(
    ("in_prompt", "written", "expected"),
    [
        ("", "[THINK]Hm.[/THINK]Yes.<|turn|>", (Status.OK, "Yes.", "Hm.")),
        ("<think>\n", "Hm.\n</think>\n\nYes.", (Status.OK, "Yes.", "Hm.")),
        ("<think>\n", "Hm.", (Status.CUT_OFF, "", "Hm.")),
        ("", "<|channel|>analysis<|message|>Hm.<|end|>", (Status.CUT_OFF, "", "Hm.")),
        ("", " A </think> tag.<|turn|>\n", (Status.OK, " A </think> tag.\n", "")),
    ],
)
def test_a_local_reply_keeps_its_reasoning_apart(tmp_path, monkeypatch, in_prompt, written, expected):
    prompter = prompter_for(template_with(in_prompt, ""))
    prompter.tokenizer.save_pretrained(toys.save_language_model(tmp_path / "model", vocab_size=640))
    backend = local.LocalBackend(LocalModel(backend="local", source="toy", cache_mb=20), tmp_path / "model")
    script = iter(prompter.encode(f"{written}</s>"))
    monkeypatch.setattr(local, "draw", lambda *_: [next(script)])
    (reply,) = ask(backend, [Request.of("Well?", Sampling(temperature=0, max_new_tokens=50))])
    assert (reply.status, reply.text, reply.reasoning) == expected
