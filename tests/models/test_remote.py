"""Faults of an endpoint, played by a stub. test_real_server.py has the real one."""

import json
import signal
import subprocess
import threading
import time
from pathlib import Path

import pytest

from driving import GREEDY, WARM, ask, remote, run, script, start, talk, unused_port, variables, wait_until
from llm_decay.core.errors import UserError
from llm_decay.core.records import read_written, write_records
from llm_decay.models.interface import PROMPT_SHORTENED, PROMPT_TOO_LONG, Request, Status, ToolCall
from llm_decay.models.settings import Budget, Sampling
from stubs import completion, endpoint, error

KEY = "sk-planted-0123456789abcdef"


def by_seed(body, number):
    return completion(f"reply {body['seed']}")


@pytest.mark.parametrize(
    ("response", "status", "detail"),
    [
        (completion("hello"), Status.OK, "stop"),
        (completion(" \n"), Status.EMPTY, "stop"),
        (completion("hel", "length"), Status.CUT_OFF, "length"),
        (completion(None, "length"), Status.CUT_OFF, "length"),
        (completion(None, refusal="I cannot"), Status.REFUSED, "stop"),
        (completion("", "content_filter"), Status.REFUSED, "content_filter"),
        (error(400, "blocked by our content policy"), Status.REFUSED, "content_filter"),
        (error(400, "This model's maximum context length is 8"), Status.FAILED, PROMPT_TOO_LONG),
        (completion("hello", prompt_tokens=12), Status.FAILED, PROMPT_SHORTENED),
    ],
)
def test_each_kind_of_reply_gets_its_status(response, status, detail):
    with endpoint(lambda *_: response) as (url, seen):
        (reply,) = ask(remote(url), ["word " * 50])
    assert (reply.status, reply.detail, len(seen)) == (status, detail, 1)


@pytest.mark.parametrize("garbage", [b"<html>Bad gateway</html>", b"{}", b'{"choices": []}'])
def test_a_response_that_is_no_reply_is_a_failed_call(garbage):
    with endpoint(lambda body, number: completion() if number == 1 else (200, garbage, {})) as (url, _):
        replies = ask(remote(url), ["a", "b"], budget=Budget(failed_share=0.5))
    assert [reply.status for reply in replies] == [Status.OK, Status.FAILED]


def test_a_tokenizer_shows_shortening_that_a_word_count_cannot(tiny_model):
    with endpoint(lambda *_: completion(prompt_tokens=60)) as (url, _):
        (counted,), (guessed,) = (ask(remote(url, weights), ["zqxjkv " * 50]) for weights in (tiny_model, None))
    assert (counted.detail, guessed.status) == (PROMPT_SHORTENED, Status.OK)


def test_a_prompt_over_the_stated_context_is_never_sent():
    with endpoint(by_seed) as (url, seen):
        (reply,) = ask(remote(url, context_tokens=20), ["word " * 50])
    assert (reply.detail, seen) == (PROMPT_TOO_LONG, [])


def test_a_prompt_that_fills_the_stated_context_was_shortened_to_fit():
    with endpoint(lambda *_: completion(prompt_tokens=100)) as (url, _):
        assert ask(remote(url, context_tokens=100), ["zqxjkv " * 50])[0].detail == PROMPT_SHORTENED


def test_retry_after_is_honoured():
    times = []

    def limited(body, number):
        times.append(time.monotonic())
        return error(429, "slow down", Retry_After=1.2) if number == 1 else completion()

    with endpoint(limited) as (url, _):
        assert ask(remote(url), ["x"])[0].status is Status.OK
    # The client's own first back-off is at most half a second.
    assert times[1] - times[0] >= 1.2


@pytest.mark.parametrize(
    ("response", "message"),
    [
        (error(401, f"Incorrect API key {KEY}"), "refused the key .* STUB_KEY"),
        (error(404, "no such model"), "has no model 'stub'"),
        (error(400, f"Unsupported parameter: max_tokens ({KEY})"), "rejects.*max_tokens_field.*Unsupported parameter"),
    ],
)
@pytest.mark.parametrize("sampling", [GREEDY, WARM])
def test_a_wrong_key_name_or_option_stops_at_the_first_call(response, message, sampling, monkeypatch):
    monkeypatch.setenv("STUB_KEY", KEY)
    with endpoint(lambda *_: response) as (url, seen), pytest.raises(UserError, match=message) as stopped:
        ask(remote(url, api_key_env="STUB_KEY"), ["x"] * 20, sampling)
    assert len(seen) == 1
    assert KEY not in str(stopped.value)


def test_a_missing_key_or_server_is_named(monkeypatch):
    monkeypatch.delenv("STUB_KEY", raising=False)
    url = f"http://127.0.0.1:{unused_port()}/v1"
    with pytest.raises(UserError, match="needs the API key in the variable STUB_KEY"):
        remote(url, api_key_env="STUB_KEY")
    with pytest.raises(UserError, match=r"No reply from the endpoint.*base_url"):
        ask(remote(url, attempts=1), ["x"])


def test_one_providers_key_is_not_sent_to_another(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    with endpoint(by_seed) as (url, seen):
        ask(remote(url), ["x"])
    assert KEY not in seen[0]["authorization"]


def test_calls_in_flight_are_saved_when_another_is_rejected():
    together = threading.Barrier(3, timeout=30)

    def respond(body, number):
        if number > 1:
            together.wait()
            if number == 2:
                return error(402, "no credit")
            time.sleep(0.2)
        return completion()

    with endpoint(respond) as (url, _), pytest.raises(UserError, match="out of credit"):
        ask(remote(url, concurrency=3), list("abcd"), folder="store")
    with endpoint(by_seed) as (url, seen):
        ask(remote(url), list("abcd"), folder="store")
    assert len(seen) == 1


def test_concurrency_is_bounded_and_used():
    active, most, together = [], [], threading.Barrier(3, timeout=30)

    def respond(body, number):
        active.append(number)
        most.append(len(active))
        if number > 1:
            together.wait()
        active.remove(number)
        return completion()

    with endpoint(respond) as (url, _):
        ask(remote(url, concurrency=3), ["x"] * 10)
    assert max(most) == 3


def test_every_option_is_sent_or_recorded_as_left_out():
    sampling = Sampling(temperature=0, top_p=0.9, top_k=40, max_new_tokens=500)
    special = {"rejects": ["top_p"], "max_tokens_field": "max_completion_tokens", "max_reply_tokens": 300}
    with endpoint(by_seed) as (url, seen):
        backend = remote(url, prices={"prompt": 2, "reply": 10}, **special)
        _, usage = run(backend, {"a": talk("x", sampling)})
    sent = {
        name: seen[0].get(name) for name in ("temperature", "top_p", "top_k", "max_tokens", "max_completion_tokens")
    }
    assert sent == {"temperature": 0, "top_p": None, "top_k": 40, "max_tokens": None, "max_completion_tokens": 300}
    assert (backend.facts["options_not_sent"], backend.facts["served_as"]) == (["top_p"], ["stub-2025"])
    assert usage["dollars"] == pytest.approx((1000 * 2 + 7 * 10) / 1e6)


def test_a_base_model_is_asked_for_a_completion():
    response = 200, {"model": "stub", "choices": [{"text": " and so on", "finish_reason": "stop"}]}, {}
    with endpoint(lambda *_: response) as (url, seen):
        (reply,) = ask(remote(url, chat=False), ["Once"])
    assert (seen[0]["path"], seen[0]["prompt"], reply.text) == ("/v1/completions", "Once\n\n", " and so on")


def test_tool_calls_go_both_ways():
    tools = [{"type": "function", "function": {"name": "read_file", "parameters": {"type": "object"}}}]
    call = {"id": "c1", "type": "function", "function": {"name": "read_file", "arguments": '{"name": "a.csv"}'}}
    with endpoint(lambda *_: completion(None, "tool_calls", tool_calls=[call])) as (url, seen):
        (reply,) = ask(remote(url), [Request([{"role": "user", "content": "go"}], GREEDY, tools)])
    assert seen[0]["tools"] == tools
    assert (reply.status, reply.tool_calls) == (Status.OK, (ToolCall("c1", "read_file", '{"name": "a.csv"}'),))
    assert reply.as_message()["tool_calls"] == [call]


def test_a_server_that_ignores_the_seed_is_noticed_and_asked_afresh_once_mended():
    with endpoint(lambda *_: completion("always this")) as (url, seen), pytest.raises(UserError, match="not sampling"):
        ask(remote(url), ["the real work"], WARM, folder="store")
    assert not any("the real work" in json.dumps(body) for body in seen)
    with endpoint(by_seed) as (url, _):
        assert ask(remote(url), ["the real work"], WARM, folder="store")[0].status is Status.OK


def chains_command(url):
    Path("starts").mkdir(exist_ok=True)
    write_records([{"name": f"text{number}", "text": "a start"} for number in range(6)], Path("starts/starts.jsonl"))
    settings = {
        "name": "stub",
        "model": {"backend": "remote", "name": "stub", "base_url": url, "api_key_env": "STUB_KEY", "concurrency": 3},
        "sampling": WARM.model_dump(),
        "seed": 0,
        "budget": {"failed_share": 0.1},
        "arms": [{"model": "stub", "instructions": {"rephrase": "Say it again."}}],
        "repeats": 1,
        "generations": 5,
        "after_cut_off": "stop",
    }
    options = ["--starts=starts", "--out=out", "--keep=replies", "--log=step.log", f"--settings={json.dumps(settings)}"]
    return script("telephone_chains", *options)


def test_kill_9_loses_only_the_replies_in_flight_and_no_file_holds_the_key():
    killed, answered = threading.Event(), []

    def respond(body, number):
        if number > 14 and not killed.is_set():
            killed.wait(60)
        elif number == 25:
            return error(418, f"a fault that quotes {KEY}")
        else:
            answered.append(body["seed"])
        return by_seed(body, number)

    with endpoint(respond) as (url, seen):
        process = start(chains_command(url), STUB_KEY=KEY)
        # Three more calls arrive only after the replies to the 14 before them were saved.
        wait_until(lambda: len(seen) == 17, process)
        process.send_signal(signal.SIGKILL)
        process.wait()
        killed.set()
        assert not Path("out").exists()
        subprocess.run(chains_command(url), env=variables(STUB_KEY=KEY), check=True)

    assert len(answered) == len(set(answered))
    statuses = [link["status"] for link in read_written(Path("out/chains.jsonl"))]
    assert (statuses.count("failed"), statuses.count("ok")) == (1, len(answered) - 2)  # two calls proved sampling
    assert seen[0]["authorization"] == f"Bearer {KEY}"
    assert not [path for path in Path().rglob("*") if path.is_file() and KEY.encode() in path.read_bytes()]
