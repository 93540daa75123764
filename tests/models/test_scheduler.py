import sqlite3

import pytest

from driving import GREEDY, WARM, ask, run, talk
from llm_decay.core.errors import UserError
from llm_decay.models.interface import PROMPT_TOO_LONG, Reply, Status, ToolCall
from llm_decay.models.judging import judge
from llm_decay.models.scheduler import Scheduler
from llm_decay.models.settings import Budget
from llm_decay.models.store import ReplyStore
from stubs import Scripted


def chains(count, steps, sampling=WARM):
    return {f"chain{number}": talk("same prompt", sampling, steps) for number in range(count)}


def test_a_finished_reply_makes_room_at_once_even_behind_a_slow_one():
    backend = Scripted(capacity=4, pick=lambda pending: len(pending) - 1)
    run(backend, chains(12, 5))
    assert len(backend.calls) == 60
    assert max(backend.held) == 4
    # Three requests are stuck throughout, and the fourth place never stands empty while other work is left.
    assert backend.held[:45] == [4] * 45


def test_each_chain_and_step_has_its_own_seed_whatever_the_order():
    first, second = Scripted(capacity=1), Scripted(capacity=8, pick=lambda pending: len(pending) // 2)
    assert run(first, chains(5, 4))[0] == run(second, dict(reversed(chains(5, 4).items())))[0]
    assert len({seed for _, seed in first.calls}) == 20


def test_more_chains_and_steps_reuse_what_is_stored():
    small, _ = run(Scripted(), chains(3, 2), "store")
    backend = Scripted()
    large, usage = run(backend, chains(5, 4), "store")
    assert len(backend.calls) == 20 - 6
    assert usage["reused_replies"] == 6
    assert all(large[name][:2] == replies for name, replies in small.items())


@pytest.mark.parametrize(
    ("identity", "sampling", "seed"),
    [("another model", WARM, 0), ("scripted", GREEDY, 0), ("scripted", WARM, 1)],
)
def test_another_model_setting_or_seed_shares_no_reply(identity, sampling, seed):
    run(Scripted(), chains(2, 2), "store")
    assert run(Scripted(identity=identity), chains(2, 2, sampling), "store", seed)[1]["reused_replies"] == 0


def test_a_reply_comes_back_from_the_store_as_it_went_in():
    reply = Reply(Status.CUT_OFF, "caf\u00e9 \x00 \ud83d", (ToolCall("1", "f", '{"a"'),), 3, 4, "length", "ab")
    run(Scripted(lambda *_: reply), chains(1, 1), "store")
    assert run(Scripted(), chains(1, 1), "store")[0] == {"chain0": [reply]}


def test_only_a_few_chains_are_open_however_many_there_are(tmp_path):
    opened = finished = most = 0

    def many():
        nonlocal opened
        for number in range(200):
            opened += 1
            yield str(number), talk("x", steps=2)

    for _ in Scheduler(Scripted(capacity=2), ReplyStore(tmp_path), 0).run(many()):
        finished += 1
        most = max(most, opened - finished)
    assert finished == 200
    assert most <= 8


@pytest.mark.parametrize("budget", [Budget(tokens=100), Budget(dollars=0.13)])
def test_a_budget_stops_the_run_and_a_restart_does_not_reset_it(budget):
    first, second, third = Scripted(capacity=2), Scripted(), Scripted()
    for backend in (first, second):
        with pytest.raises(UserError, match=r"budget of .* is spent"):
            run(backend, chains(4, 5), "store", budget=budget)
    # A call is 15 tokens or $0.02, so the seventh passes the limit while the eighth is in flight.
    assert (len(first.calls), len(second.calls)) == (8, 0)
    _, usage = run(third, chains(4, 5), "store")
    assert len(third.calls) == 12
    assert usage["dollars"] == pytest.approx(0.4)


def test_a_restart_counts_replies_of_chains_that_it_has_not_reached_yet():
    budget = Budget(tokens=600)
    with pytest.raises(UserError, match="is spent"):
        run(Scripted(capacity=8), chains(32, 5), "store", budget=budget)
    # A remote back end starts with room for one call, and so opens only a few chains.
    backend = Scripted(capacity=1)
    with pytest.raises(UserError, match="is spent"):
        run(backend, chains(32, 5), "store", budget=budget)
    assert backend.calls == []


def test_a_budget_in_dollars_needs_prices():
    backend = Scripted()
    backend.prices = None
    with pytest.raises(UserError, match="needs prices"):
        run(backend, chains(1, 1), budget=Budget(dollars=1))


def test_failed_calls_stop_the_run_and_only_they_are_asked_again():
    def flaky(request, seed):
        return Reply(Status.FAILED, detail="HTTP 503") if seed % 4 == 0 else Reply(Status.OK, "x")

    with pytest.raises(UserError, match=r"(\d+) of 20 calls failed \(HTTP 503\)") as stopped:
        run(Scripted(flaky), chains(20, 1), "store")
    backend = Scripted()
    run(backend, chains(20, 1), "store")
    assert str(stopped.value).startswith(f"{len(backend.calls)} of 20")


def test_an_outage_stops_the_run_long_before_its_end():
    backend = Scripted(lambda *_: Reply(Status.FAILED, detail="down"), capacity=1)
    with pytest.raises(UserError, match="5 calls in a row failed"):
        run(backend, chains(100, 1))
    assert len(backend.calls) == 5


def test_an_over_long_prompt_is_a_row_and_no_reason_to_stop():
    _, usage = run(Scripted(lambda *_: Reply(Status.FAILED, detail=PROMPT_TOO_LONG)), chains(9, 1), "store")
    assert usage["statuses"] == {"failed": 9}
    # Once the server has a longer context, the failures are not held against it.
    assert run(Scripted(), chains(9, 1), "store")[1]["statuses"] == {"ok": 9}


def test_two_chains_of_one_name_are_refused(tmp_path):
    with pytest.raises(UserError, match="Two chains are named 'a'"):
        list(Scheduler(Scripted(), ReplyStore(tmp_path), 0).run([("a", talk("x")), ("a", talk("y"))]))


def test_a_store_from_a_later_release_is_not_touched(tmp_path):
    sqlite3.connect(tmp_path / "replies.sqlite").execute("PRAGMA user_version = 2").connection.close()
    with pytest.raises(UserError, match="newer llm-decay"):
        ask(Scripted(), ["x"], folder=tmp_path)


@pytest.mark.parametrize(
    ("reply", "label"),
    [
        (Reply(Status.OK, " **Junk**."), "junk"),
        (Reply(Status.OK, "high-quality"), "high quality"),
        (Reply(Status.OK, "not junk"), None),
        (Reply(Status.CUT_OFF, "junk"), None),
    ],
)
def test_a_judge_gives_a_label_or_none(reply, label):
    results, _ = run(Scripted(lambda *_: reply), {"post": judge("?", ["junk", "high quality"], GREEDY)})
    assert results["post"].label == label
