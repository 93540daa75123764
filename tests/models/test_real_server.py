"""The remote back end against `transformers serve` on loopback, with the real model."""

import httpx
import pytest

from driving import GREEDY, WARM, ask, start, unused_port, wait_until
from llm_decay.core.errors import UserError
from llm_decay.models.generation import open_backend
from llm_decay.models.interface import Status
from llm_decay.models.settings import LocalModel, RemoteModel

pytestmark = pytest.mark.xdist_group("server")
SAMPLING_ON = {"generation_config": '{"do_sample": true}'}


@pytest.fixture(scope="module")
def served(smollm):
    port = unused_port()
    options = ["--host=127.0.0.1", f"--port={port}", "--device=cpu", "--dtype=float32"]
    server = start(["transformers", "serve", str(smollm), *options], HF_HUB_OFFLINE="1")

    def is_up():
        try:
            return httpx.get(f"http://127.0.0.1:{port}/health").is_success
        except httpx.TransportError:
            return False

    def backend(**settings):
        entry = {"backend": "remote", "name": str(smollm), "base_url": f"http://127.0.0.1:{port}/v1", "concurrency": 1}
        return open_backend(RemoteModel(**entry | settings), smollm)

    try:
        wait_until(is_up, server)
        yield backend
    finally:
        server.kill()
        server.wait()


def test_both_back_ends_give_the_same_greedy_replies(served, smollm):
    prompts = ["What is the capital of France? Answer in one word.", "Tell me a long story."]
    remote = ask(served(), prompts, GREEDY)
    local = ask(open_backend(LocalModel(backend="local", source="smollm", slots=2), smollm), prompts, GREEDY)
    assert "Paris" in remote[0].text
    assert [reply.status for reply in remote] == [Status.OK, Status.CUT_OFF]
    assert [(r.text, r.status, r.prompt_tokens) for r in remote] == [(r.text, r.status, r.prompt_tokens) for r in local]


def test_a_server_that_stays_greedy_is_noticed(served):
    with pytest.raises(UserError, match=r"(?s)not sampling.*do_sample"):
        ask(served(), ["Tell me a story."], WARM)


def test_with_the_remedy_it_samples(served):
    backend = served(extra_body=SAMPLING_ON)
    replies = ask(backend, ["Invent a name for a dragon, and describe it."] * 3, WARM)
    assert backend.facts["sampling_proven"]
    assert len({reply.text for reply in replies}) > 1
