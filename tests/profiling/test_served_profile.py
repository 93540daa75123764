"""Chains, relays and word problems through a real llama-server, which the workflow starts and stops."""

import sys

import pytest

import toys
from checkouts import toy_checkout
from llm_decay.core.profile import read_record
from llm_decay.core.receipt import read_receipt
from llm_decay.core.records import read_records


@pytest.mark.xdist_group("served profile")
def test_a_profile_runs_through_a_server_that_the_workflow_starts(llama_cpp, tmp_path):
    checkout = toy_checkout(tmp_path)
    (checkout.root / ".envs/venv").mkdir(parents=True)
    (checkout.root / ".envs/venv/servers").symlink_to(llama_cpp.parent)
    weights = toys.save_for_llama_cpp(tmp_path / "mine", max_position_embeddings=2048)
    options = ["--server=llama.cpp", "--size=1", "--max-tokens=6", '--endpoint={"slots": 4}']
    checkout.run(sys.executable, "-m", "llm_decay", "profile", str(weights), *options)

    assert len(read_record(checkout.root / "profile-mine.json").sections) == 3
    results = checkout.root / "results/profile-mine"
    for step in ("telephone/chains", "delegate/relays", "arithmetic/ask"):
        (path,) = results.glob(f"{step}/*/receipt.json")
        receipt = read_receipt(path)
        server = {"engine": "llama.cpp", "version": "9222", "quantisation": "none"}
        assert receipt.settings["model"].items() >= server.items()
        assert receipt.facts["server"].items() >= server.items()
        assert receipt.facts["server_build"].startswith("version")
        assert receipt.facts["reply_tokens"] > 0
    (chains,) = results.glob("telephone/chains/*/chains.jsonl")
    assert {record.text("status") for record in read_records(chains, ["status"])} <= {"start", "ok", "cut off", "empty"}
    (converted,) = checkout.root.glob(".cache/gguf/*.gguf")
    assert converted.name not in checkout.run("ps", "-eww", "-o", "args=").stdout
