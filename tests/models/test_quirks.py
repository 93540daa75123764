"""The table of docs/endpoints.md, row by row. Each stub follows a server's docs or source."""

import json
import re

import pandas as pd
import pytest

from driving import GREEDY, ask, remote, run, talk, unused_port
from llm_decay.core.errors import UserError
from llm_decay.core.layout import WORKFLOW
from llm_decay.models.interface import PROMPT_REJECTED, PROMPT_SHORTENED, PROMPT_TOO_LONG, Request, Status
from llm_decay.models.settings import Budget, Sampling
from stubs import changed, completion, endpoint, error

OK, CUT_OFF, REFUSED, FAILED = Status.OK, Status.CUT_OFF, Status.REFUSED, Status.FAILED
ANY_FAILURES = Budget(failed_share=1)
UNLIMITED = Sampling(temperature=0, max_new_tokens=None)
TOOLS = [{"type": "function", "function": {"name": "look", "parameters": {"type": "object"}}}]
CALL = {"id": "c1", "type": "function", "function": {"name": "look", "arguments": '{"at": "a"}'}}


def cases(table):
    return [pytest.param(*case, id=f"{name}-{number}") for name in table for number, case in enumerate(table[name])]


def answer_to(response, **settings):
    with endpoint(lambda *_: response) as (url, _):
        return ask(remote(url, attempts=1, **settings), ["Hello"], budget=ANY_FAILURES)[0]


def text(words):
    return {"type": "text", "text": words}


def bare(code, /, **body):
    return code, body, {}


REASONING = {
    "vllm": [[completion("Yes", reasoning="Hm")], [completion("<think>Hm</think>\n\nYes")]],
    "llama.cpp": [
        [completion("Yes", reasoning_content="Hm")],
        [completion("<think>Hm</think>Yes", reasoning_content="Hm")],
    ],
    "openrouter": [
        [completion("Yes", reasoning="Hm", reasoning_details=[{"type": "reasoning.text", "text": "Hm"}])],
        [completion("Yes", reasoning_details=[{"type": "reasoning.summary", "summary": "Hm"}, {"data": "sealed"}])],
    ],
    "mistral": [[completion([{"type": "thinking", "thinking": [text("H"), text("m")]}, text("Y"), text("es")])]],
}


@pytest.mark.parametrize("response", cases(REASONING))
def test_reasoning(response):
    reply = answer_to(response)
    assert (reply.status, reply.text, reply.reasoning) == (OK, "Yes", "Hm")


HIDDEN = {"prompt_tokens": 9, "completion_tokens": 12, "completion_tokens_details": {"reasoning_tokens": 12}}
STATUSES = {
    "openai": [
        (changed(completion(""), usage=HIDDEN), CUT_OFF),
        (completion([{"type": "refusal", "refusal": "No"}]), REFUSED),
        (completion(None, "function_call", function_call=CALL["function"]), OK),
        (bare(400, error={"code": "invalid_prompt", "message": "Your prompt was flagged"}), REFUSED),
    ],
    "vllm": [
        (completion("a a a", "repetition"), CUT_OFF),
        (completion("Ye", "abort"), FAILED),
        (completion("Ye", "error"), FAILED),
        (completion(None, reasoning="Hm"), CUT_OFF),
        (completion("<think>Hm"), CUT_OFF),
        (completion(None, "tool_calls", reasoning="Hm", tool_calls=[CALL]), OK),
    ],
    "ollama": [(completion("Ye", None), FAILED)],
    "tgi": [(completion("Yes", "eos_token"), OK), (completion("Yes", "stop_sequence"), OK)],
    "openrouter": [
        (changed(completion("Ye"), {"error": {"code": 502, "message": "The provider hung up"}}), FAILED),
        (changed(completion("Ye"), {"native_finish_reason": "MAX_TOKENS"}), CUT_OFF),
        (changed(completion("Yes"), {"native_finish_reason": "completed"}), OK),
        (error(403, "This model requires moderation, and your input was flagged"), REFUSED),
    ],
    "mistral": [(completion("Ye", "model_length"), CUT_OFF)],
    "gemini": [
        (changed(completion(finish="content_filter: PROHIBITED_CONTENT"), {"message": None}), REFUSED),
        (completion("Ye", "RECITATION"), REFUSED),
        (completion("", "MALFORMED_FUNCTION_CALL"), FAILED),
        (completion("Yes", "STOP"), OK),
    ],
    "any": [
        (completion("Ye", "preempted"), FAILED),
        (completion(7), FAILED),
        (changed(completion(), choices=["Yes"]), FAILED),
        (changed(completion(), usage="none", model=None), OK),
    ],
}


@pytest.mark.parametrize(("response", "status"), cases(STATUSES))
def test_status(response, status):
    assert answer_to(response).status is status


@pytest.mark.parametrize(("reason", "listed"), [("done", "done"), (None, "none")])
def test_an_unknown_finish_reason_is_named_and_can_be_vouched_for(reason, listed):
    assert re.match(f"unknown .* '{listed}'.*ok_finish_reasons", answer_to(completion("Yes", reason)).detail)
    assert answer_to(completion("Yes", reason), ok_finish_reasons=[listed]).status is OK


GOOGLE = {"code": 400, "message": "The input token count (9) exceeds the maximum number of tokens allowed (8)."}
TOO_LONG = {
    "openai": [
        [bare(400, error={"message": "Shorten it.", "code": "context_length_exceeded"})],
        [error(429, "Request too large for stub on tokens per min")],
    ],
    "vllm": [[error(400, "The decoder prompt (length 9) is longer than the maximum model length of 8.")]],
    "llama.cpp": [
        [error(400, "request (9 tokens) exceeds the available context size (8 tokens), try increasing it")],
        [error(500, "Context size has been exceeded.")],
    ],
    "tgi": [
        [bare(422, error="Input validation error: `inputs` tokens + `max_new_tokens` must be <= 8. Given: 9")],
        [bare(422, error="Input validation error: `inputs` must have less than 8 tokens. Given: 9")],
    ],
    "openrouter": [
        [bare(200, error={"code": 400, "message": "Provider error", "metadata": {"raw": "prompt is too long"}})]
    ],
    "gemini": [[(400, [{"error": GOOGLE}], {})]],
    "any": [[(413, b"<html>413</html>", {})], [error(400, "This model's maximum prompt length is 8")]],
}


@pytest.mark.parametrize("response", cases(TOO_LONG))
def test_too_long(response):
    with endpoint(lambda *_: response) as (url, seen):
        replies = ask(remote(url, attempts=1), ["Hello"] * 6)
    assert ({(reply.status, reply.detail) for reply in replies}, len(seen)) == ({(FAILED, PROMPT_TOO_LONG)}, 6)


@pytest.mark.parametrize("fault", [error(429, "Too many tokens, slow down"), error(504, "The request took too long")])
def test_a_busy_server_is_not_taken_for_a_long_prompt(fault):
    with endpoint(lambda _, number: completion() if number == 1 else fault) as (url, _):
        assert ask(remote(url, attempts=1), ["a", "b"], budget=ANY_FAILURES)[1].was_lost


@pytest.mark.parametrize(("code", "budget"), [(400, None), (500, Budget(failed_share=0.5))])
def test_a_prompt_rejected_in_unknown_words_is_a_row_even_as_the_first_call_after_a_restart(code, budget):
    def respond(body, number):
        return error(code, "zu viel") if len(body["messages"][0]["content"]) > 50 else completion()

    with endpoint(respond) as (url, _):
        for _ in range(2):
            short, long = ask(remote(url, attempts=1), ["a", "word " * 20], folder="store", budget=budget)
            assert (short.status, long.status, "zu viel" in long.detail) == (OK, FAILED, True)
            assert long.detail.startswith(PROMPT_REJECTED) == (code == 400)


def test_a_rejection_that_a_short_prompt_meets_too_stops_the_run():
    with endpoint(lambda *_: error(400, "geht nicht")) as (url, seen), pytest.raises(UserError, match="geht nicht"):
        ask(remote(url), ["word " * 20] * 9)
    assert len(seen) == 2


def test_ollama_shortens_a_prompt_in_silence():
    with endpoint(lambda *_: completion(prompt_tokens=8)) as (url, _):
        assert ask(remote(url), ["word " * 20])[0].detail == PROMPT_SHORTENED


STOPS = {
    "openrouter": [(bare(200, error={"code": 402, "message": "purse is bare"}), "out of credit.*purse is bare")],
    "gemini": [((400, [{"error": {"message": "API key not valid."}}], {}), "refused the key")],
    "any": [
        (bare(200, error="the model is asleep"), "the model is asleep"),
        (bare(200, object="error", message="no such name", code=404), "has no model.*no such name"),
    ],
}


@pytest.mark.parametrize(("response", "message"), cases(STOPS))
def test_stop(response, message):
    with pytest.raises(UserError, match=message):
        answer_to(response)


def test_mistral_names_the_seed_random_seed():
    fault = {"type": "extra_forbidden", "loc": ["body", "seed"], "msg": "Extra inputs are not permitted"}
    rejection = bare(422, object="error", message={"detail": [fault]})
    with endpoint(lambda body, _: rejection if "seed" in body else completion()) as (url, seen):
        with pytest.raises(UserError, match="seed_field: random_seed"):
            ask(remote(url), ["Hello"])
        assert ask(remote(url, seed_field="random_seed"), ["Hello"])[0].status is OK
    assert [body.get("random_seed") for body in seen] == [None, seen[0]["seed"]]


def test_tgi_rejects_a_top_p_of_one():
    rejection = bare(422, error="Input validation error: `top_p` must be > 0.0 and < 1.0")
    with endpoint(lambda body, _: rejection if body.get("top_p") == 1 else completion()) as (url, _):
        with pytest.raises(UserError, match=r"`rejects`.*`top_p` must be"):
            ask(remote(url), ["Hello"])
        assert ask(remote(url, rejects=["top_p"]), ["Hello"])[0].status is OK


@pytest.mark.parametrize(
    ("settings", "limits"),
    [({}, [4096, 2048, 1024, 512]), ({"context_tokens": 1000}, [983]), ({"max_reply_tokens": 300}, [300])],
)
def test_completions_get_a_limit_that_fits(settings, limits):
    def respond(body, number):
        if body.get("max_tokens", 16) >= 1000:
            return error(400, "This model's maximum context length is 1000 tokens.")
        return bare(200, choices=[{"text": " on", "finish_reason": "stop" if "max_tokens" in body else "length"}])

    with endpoint(respond) as (url, seen):
        (reply,) = ask(remote(url, chat=False, **settings), ["Once"], UNLIMITED)
    assert (reply.status, [body["max_tokens"] for body in seen]) == (OK, limits)


SENT_BACK = {
    "gemini": [[{"tool_calls": [CALL | {"extra_content": {"google": {"thought_signature": "c2ln"}}}]}]],
    "openrouter": [[{"tool_calls": [CALL], "reasoning_details": [{"type": "reasoning.encrypted", "data": "c2ln"}]}]],
    "llama.cpp": [[{"tool_calls": [CALL], "reasoning_content": "Hm"}]],
}


@pytest.mark.parametrize("message", cases(SENT_BACK))
def test_sent_back(message):
    def two_turns():
        history = [{"role": "user", "content": "Go"}]
        history += [(yield Request(list(history), GREEDY, TOOLS)).as_message(), {"role": "tool", "content": "seen"}]
        yield Request(history, GREEDY, TOOLS)

    with endpoint(lambda *_: completion(None, "tool_calls", **message)) as (url, seen):
        # The second turn comes after a restart, so it is made from the saved reply.
        with pytest.raises(UserError, match="is spent"):
            run(remote(url), {"a": two_turns()}, "store", budget=Budget(tokens=1))
        run(remote(url), {"a": two_turns()}, "store")
    assert [body["messages"][1:2] for body in seen] == [[], [{"role": "assistant", "content": "", **message}]]


def test_arguments_can_be_an_object():
    call = CALL | {"function": {"name": "look", "arguments": {"at": "a"}}}
    assert answer_to(completion(None, "tool_calls", tool_calls=[call])).as_message()["tool_calls"] == [CALL]


def test_text_that_is_not_valid_unicode_can_be_saved_sent_on_and_put_in_a_table():
    call = CALL | {"function": {"name": "look", "arguments": json.dumps({"at": "\ud83d"})}}
    _, body, _ = completion("\ud83d BYTE \U0001f600", reasoning="\udc00", tool_calls=[call])
    with endpoint(lambda *_: (200, json.dumps(body).encode().replace(b"BYTE", b"\xff"), {})) as (url, seen):
        for _ in range(2):
            reply = run(remote(url), {"\udc80": talk("\udc80", steps=2)}, "store")[0]["\udc80"][-1]
    row = [reply.text, reply.reasoning, json.loads(reply.tool_calls[0].arguments)["at"]]
    pd.DataFrame([row]).to_csv("rows.csv", index=False)
    assert pd.read_csv("rows.csv").values.tolist() == [["\ufffd \ufffd \U0001f600", "\ufffd", "\ufffd"]]
    assert len(seen) == 2


@pytest.fixture
def set_proxy(monkeypatch):
    for name in ("http_proxy", "https_proxy", "all_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)
    return monkeypatch.setenv


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
@pytest.mark.parametrize(("name", "scheme"), [("http_proxy", "http"), ("ALL_PROXY", "socks5"), ("ALL_PROXY", "socks")])
def test_a_local_server_is_called_past_any_proxy(set_proxy, host, name, scheme):
    with endpoint(lambda *_: error(502, "proxy")) as (proxy, passed), endpoint(lambda *_: completion()) as (url, _):
        set_proxy(name, proxy.removesuffix("/v1").replace("http", scheme))
        assert (ask(remote(url.replace("127.0.0.1", host), attempts=1), ["a"])[0].status, passed) == (OK, [])


def test_a_hosted_server_is_called_through_the_proxy_and_a_bad_proxy_is_named(set_proxy):
    hosted = "http://hosted.invalid/v1"
    with endpoint(lambda *_: completion()) as (proxy, seen):
        set_proxy("http_proxy", proxy.removesuffix("/v1"))
        ask(remote(hosted), ["a"])
    assert seen[0]["path"] == f"{hosted}/chat/completions"
    for scheme in ("http", "socks"):
        set_proxy("http_proxy", f"{scheme}://me:secret@127.0.0.1:{unused_port()}")
        with pytest.raises(UserError, match="proxy") as stopped:
            ask(remote(hosted, attempts=1), ["a"])
        assert "secret" not in str(stopped.value)


def test_each_quirk_in_the_manual_names_a_test():
    table = (WORKFLOW / "docs/endpoints.md").read_text().partition("## How servers differ")[2].partition("\n#")[0]
    tests = "".join(path.read_text() for path in (WORKFLOW / "tests/models").glob("test_*.py"))
    named = [re.search(r"`(test_\w+)` \|$", row) for row in table.splitlines() if row.startswith("| ")][1:]
    assert named
    assert [found for found in named if not (found and f"def {found[1]}(" in tests)] == []
