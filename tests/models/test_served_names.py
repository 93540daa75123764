"""The model that answers must be the one that was asked for."""

import pytest

from driving import WARM, ask, remote
from llm_decay.core.errors import UserError
from llm_decay.models.endpoint.names import is_same_model
from stubs import completion, endpoint

SAME = """
gpt-4o gpt-4o-2024-08-06 | gpt-4 gpt-4-0613 | gpt-4.1 openai/gpt-4.1-2025-04-14 | grok-4 grok-4-0709
claude-sonnet-4.6 claude-sonnet-4-6-20260217 | claude-sonnet-4-6 us.anthropic.claude-sonnet-4-6-v1:0
mistral-large-latest mistral-large-2512 | gemini-2.0-flash models/gemini-2.0-flash-001
gemini-3-flash-preview gemini-3-flash-preview-12-2025 | moonshotai/Kimi-K2.5 kimi-k2.5 | mistral mistral:latest
openai/gpt-oss-120b:free gpt-oss-120b | smol /models/smol.gguf | org/smol org/smol@main
"""
OTHER = """
gpt-4o gpt-4o-mini | gpt-4o gpt-4o-mini-2024-07-18 | gpt-4o-mini gpt-4o | grok-4 grok-4.3 | grok-4 grok-4-3
grok-4 grok-4.20 | grok-4 grok-4.20-0309 | grok-4 grok-4-fast | gpt-4 gpt-4o | gpt-4 gpt-4-1106-preview
gpt-4o-2024-08-06 gpt-4o-2024-11-20 | gpt-4o-2024-08-06 gpt-4o | gpt-5 gpt-5.1-2025-11-13 | llama3:8b llama3:70b
mistral:instruct-7b gemma:instruct-7b | smol smol-Q4_K_M.gguf | claude-opus-4 claude-opus-4-1-20250805
"""


def pairs(table):
    return [pair.split() for line in table.strip().splitlines() for pair in line.split("|")]


def test_a_snapshot_or_another_spelling_is_the_same_model_and_nothing_else_is():
    assert [pair for pair in pairs(SAME) if not is_same_model(*pair)] == []
    assert [pair for pair in pairs(OTHER) if is_same_model(*pair)] == []


def test_another_model_stops_the_run_at_its_first_reply_until_it_is_accepted():
    with endpoint(lambda *_: completion(model="stub-mini")) as (url, seen):
        with pytest.raises(
            UserError, match=r"asked for 'stub' and answered as 'stub-mini'.*served_as: \['stub-mini'\]"
        ):
            ask(remote(url), list("abc"), folder="store")
        assert len(seen) == 1
        ask(remote(url, served_as=["stub-mini"]), list("abc"), folder="store")
    assert len(seen) == 4


def test_a_change_of_snapshot_stops_the_run_and_a_restart_does_not_forget_it():
    with endpoint(lambda _, number: completion(model="stub-2025" if number < 3 else "stub-2026")) as (url, seen):
        for _ in range(2):
            with pytest.raises(UserError, match="changed during the run, from 'stub-2025' to 'stub-2026'"):
                ask(remote(url, concurrency=1), list("abcd"), folder="store")
        ask(accepting := remote(url, served_as=["stub-2026"]), list("abcd"), folder="store")
        assert (len(seen), accepting.facts["served_as"]) == (6, ["stub-2025", "stub-2026"])
        ask(afresh := remote(url, name="stub-2026"), list("abcd"), folder="store")
        assert (len(seen), afresh.facts["served_as"]) == (10, ["stub-2026"])


def test_a_retired_model_gives_its_saved_replies_with_no_key_and_makes_no_call(monkeypatch):
    monkeypatch.delenv("STUB_KEY", raising=False)
    retired = {"retired": {"since": "2026-01-31", "successor": "stub-two"}, "api_key_env": "STUB_KEY"}
    with endpoint(lambda body, _: completion(str(body["seed"]))) as (url, seen):
        saved = ask(remote(url), list("ab"), WARM, folder="store")
        seen.clear()
        assert ask(remote(url, **retired), list("ab"), WARM, folder="store") == saved
        for folder in ("store", "empty"):
            with pytest.raises(UserError, match=r"retired on 2026-01-31.*successor is 'stub-two'"):
                ask(remote(url, **retired), list("abc"), WARM, folder=folder)
    assert seen == []
