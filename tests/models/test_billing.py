"""The cap in dollars, against stubs that keep their own bill."""

import random
import threading
from contextlib import closing, suppress
from pathlib import Path

import pytest

from driving import ask, remote, run, talk, unused_port, wait_until
from llm_decay.core.errors import UserError
from llm_decay.models.interface import Reply, Status
from llm_decay.models.ledger import Charge, Ledger
from llm_decay.models.scheduler import Scheduler
from llm_decay.models.settings import Budget, Prices, Sampling
from llm_decay.models.store import ReplyStore
from stubs import Scripted, changed, completion, endpoint, error

# Each call costs 20 prompt tokens and 80 of reply, which makes a dollar.
PRICES = {"prompt": 10_000, "reply": 10_000}
SAMPLING = Sampling(temperature=0, max_new_tokens=80)
AT_ONCE = {"Retry_After_Ms": 1}


def using(response=None, **usage):
    return changed(response or completion(), usage={"prompt_tokens": 20} | usage)


BILLED = {
    "honest": using(completion_tokens=80),
    "reasoning only in the total": using(completion_tokens=1, total_tokens=100),
    "reasoning beside the reply": using(completion_tokens=1, completion_tokens_details={"reasoning_tokens": 79}),
    "a cost above our prices": using(completion_tokens=1, cost=1.0),
    "no usage": changed(completion(), usage=None),
    "usage of zeros": using(prompt_tokens=0, completion_tokens=0, total_tokens=0),
    "the prompt's usage alone": using(),
    "unknown finish reason": using(completion(finish="preempted"), completion_tokens=80),
    "another model": using(completion(model="other"), completion_tokens=80),
    "shortened prompt": using(prompt_tokens=1, completion_tokens=99),
    "error within a 200": (200, {"error": {"code": 502, "message": "lost"}}, {}),
    "no JSON": (200, b"<html>", {}),
    "retried": error(504, "gateway timeout", **AT_ONCE),
}
FREE = error(429, "slow down", **AT_ONCE)


@pytest.mark.parametrize("kind", [*BILLED, *(f"mixed {number}" for number in range(4))])
def test_no_stub_is_billed_past_the_cap_by_more_than_the_calls_in_flight(kind):
    draw, bill = random.Random(kind), []
    cap, concurrency = draw.uniform(2, 7), draw.randint(1, 3)
    responses = [BILLED[kind]] if kind in BILLED else [*BILLED.values(), FREE, FREE]
    script = [BILLED["honest"], *draw.choices(responses, k=200)]

    def respond(body, number):
        bill.append(script[number - 1] is not FREE)
        return script[number - 1]

    with endpoint(respond) as (url, _):
        stops = []
        while sum("is spent" in stop for stop in stops) < 2 and len(stops) < 12:
            backend = remote(url, prices=PRICES, concurrency=concurrency)
            with pytest.raises(UserError) as stopped:
                ask(backend, ["two words"] * 40, SAMPLING, folder="store", budget=Budget(dollars=cap))
            stops.append(str(stopped.value))
    assert "is spent" in stops[-1]
    assert cap / 3 < sum(bill) <= cap + concurrency


def billed(folder="store"):
    with closing(ReplyStore(Path(folder))) as store:
        return Ledger(store, Prices(**PRICES)).total()


def test_a_call_is_counted_while_in_flight_and_stays_so_if_no_reply_comes():
    counted, over = [], threading.Event()

    def silent(body, number):
        # All that a run would find if this one were killed here.
        counted.append(billed())
        over.wait(60)

    with endpoint(silent) as (url, _):
        with pytest.raises(UserError, match="timed out"):
            ask(remote(url, attempts=1, timeout_seconds=0.2), ["a"], SAMPLING, folder="store")
        wait_until(lambda: counted)
        over.set()
    assert counted == [billed()]
    assert (billed().reply_tokens, billed().estimated_calls) == (80, 1)


def test_a_request_that_was_turned_down_or_never_arrived_costs_nothing():
    faults = {1: FREE, 2: error(503, "overloaded", **AT_ONCE)}
    with suppress(UserError):
        ask(remote(f"http://127.0.0.1:{unused_port()}/v1", attempts=1), ["a"], folder="store")
    with endpoint(lambda _, number: faults.get(number, BILLED["reasoning only in the total"])) as (url, _):
        _, facts = run(remote(url, prices=PRICES), {"a": talk("a")}, "store")
    assert facts["billed"] == {"prompt_tokens": 20, "reply_tokens": 80, "dollars": 1, "estimated_calls": 0}
    assert facts["dollars"] == 1


def test_a_reply_with_no_usage_counts_for_no_less_than_its_text_whatever_the_limit():
    response = changed(completion("word " * 500), usage=None)
    with endpoint(lambda *_: response) as (url, seen), pytest.raises(UserError, match=r"no reported usage \(1\)"):
        ask(remote(url, prices=PRICES), ["a"] * 9, folder="store", budget=Budget(dollars=4))
    assert (len(seen), billed().reply_tokens >= 2500) == (1, True)


def test_the_trial_of_sampling_keeps_to_the_cap():
    with endpoint(lambda *_: BILLED["honest"]) as (url, seen), pytest.raises(UserError, match="is spent"):
        ask(remote(url, prices=PRICES), ["a"], Sampling(temperature=1, max_new_tokens=9), budget=Budget(dollars=2))
    assert len(seen) == 2


def test_jobs_that_share_a_store_share_its_cap():
    with endpoint(lambda *_: BILLED["honest"]) as (url, seen), closing(ReplyStore(Path("store"))) as store:
        early = Scheduler(remote(url, prices=PRICES, concurrency=1), store, 1, Budget(dollars=4))
        ask(remote(url), list("abc"), folder="store")
        with pytest.raises(UserError, match="is spent"):
            list(early.run((name, talk(name)) for name in "abc"))
    assert len(seen) == 4


def test_replies_saved_with_no_charge_count_once_beside_those_with_one():
    ask(Scripted(), ["a"], folder="store")
    with pytest.raises(UserError, match="calls failed"):
        ask(Scripted(lambda *_: Reply(Status.FAILED, prompt_tokens=1, reply_tokens=2)), ["b"], folder="store")
    with endpoint(lambda *_: BILLED["honest"]) as (url, _):
        ask(remote(url), ["a"], folder="store")
    assert billed() == Charge(10 + 1 + 20, 5 + 2 + 80, pytest.approx(1.18))
