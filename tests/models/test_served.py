"""Servers that a job starts: the real llama-server on files converted here, and a stand-in for vLLM."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from pydantic import ValidationError

import toys
from driving import GREEDY, WARM, ask, start, wait_until
from llm_decay.core.errors import UserError
from llm_decay.core.pins import specification
from llm_decay.core.settings import FOR_RECIPE, describe
from llm_decay.models.engines import ENGINES, INSTALLED_IN
from llm_decay.models.generation import open_backend, running
from llm_decay.models.gguf_conversion import convert
from llm_decay.models.interface import PROMPT_TOO_LONG, REPLY_UNPARSED, Status
from llm_decay.models.settings import LocalModel, Sampling, ServerModel

pytestmark = pytest.mark.xdist_group("served")
# It has a worker, as vLLM has, and writes down what it was told.
STAND_IN = """\
import json, subprocess, sys
from http.server import BaseHTTPRequestHandler, HTTPServer

if sys.argv[1] == "--version":
    sys.exit(print("0.36.0"))
subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)", __file__])
json.dump(sys.argv[1:], open("told.json", "w"))


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        choice = {"message": {"content": "Yes."}, "finish_reason": "stop"}
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps({"model": "model", "choices": [choice]}).encode())

    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.do_GET()


HTTPServer(("127.0.0.1", int(sys.argv[sys.argv.index("--port") + 1])), Handler).serve_forever()
"""


@pytest.fixture(scope="module")
def toy(tmp_path_factory):
    return toys.save_for_llama_cpp(tmp_path_factory.mktemp("served"))


@pytest.fixture
def llama(llama_cpp, monkeypatch):
    monkeypatch.setenv(INSTALLED_IN, str(llama_cpp.parent.parent))
    return lambda **keys: ServerModel(backend="server", engine="llama.cpp", source="toy", **{"slots": 4} | keys)


@pytest.fixture
def vllm(tmp_path):
    (program := tmp_path / "vllm").write_text(f"#!{sys.executable}\n{STAND_IN}")
    program.chmod(0o755)
    return lambda **keys: ServerModel(backend="server", engine="vllm", source="toy", program=str(program), **keys)


def processes_with(word):
    listed = subprocess.run(["ps", "-eww", "-o", "pid=,args="], capture_output=True, text=True, check=True).stdout
    return [int(line.split()[0]) for line in listed.splitlines() if str(word) in line]


def test_a_converted_model_writes_what_its_own_weights_write(llama, smollm):
    prompts = ["What is the capital of France? Answer in one word.", "Tell me of 1234 cafés.\n\n  Go on."]
    with running(llama(dtype="float16", context_tokens=256), smollm) as backend:
        served = ask(backend, prompts, GREEDY)
    local = ask(open_backend(LocalModel(backend="local", source="smollm", slots=2), smollm), prompts, GREEDY)
    assert [reply.status for reply in served] == [Status.OK, Status.CUT_OFF]
    assert [(r.text, r.status, r.prompt_tokens) for r in served] == [(r.text, r.status, r.prompt_tokens) for r in local]


def test_it_samples_from_the_whole_vocabulary_whatever_its_own_defaults_and_variables(llama, toy, monkeypatch):
    monkeypatch.setenv("LLAMA_ARG_TOP_K", "1")
    monkeypatch.setenv("http_proxy", "http://127.0.0.1:1")
    with running(llama(chat=False, slots=32), toy) as backend:
        replies = ask(backend, ["a"] * 110, Sampling(temperature=50, max_new_tokens=1))
    # Its default top-k is 40.
    assert len({reply.text for reply in replies}) > 60


def test_a_reply_that_the_server_cannot_parse_is_a_failed_row(llama, toy):
    with running(llama(slots=8), toy) as backend:
        replies = ask(backend, ["Go"] * 8, Sampling(temperature=50, max_new_tokens=60))
    assert {reply.detail for reply in replies if reply.status is Status.FAILED} == {REPLY_UNPARSED}


def test_a_seed_gives_its_reply_again_and_a_long_prompt_is_a_failed_row(llama, toy):
    with running(llama(slots=1), toy) as backend:
        first, again = (ask(backend, ["Go", "Go", "q7z" * 600], WARM) for _ in range(2))
    assert first[0].text == again[0].text != first[1].text
    assert (first[2].status, first[2].detail) == (Status.FAILED, PROMPT_TOO_LONG)


def test_quantised_weights_run_only_where_the_entry_says_so(llama, llama_cpp, toy, tmp_path):
    plain, small = convert(toy, tmp_path / "plain.gguf"), tmp_path / "small.gguf"
    subprocess.run([llama_cpp / "bin/llama-quantize", plain, small, "Q8_0"], capture_output=True, check=True)
    with pytest.raises(UserError, match="Set `quantisation: Q8_0`"), running(llama(), small):
        pass
    with pytest.raises(UserError, match="not quantised"), running(llama(quantisation="Q8_0"), plain):
        pass
    with running(llama(quantisation="q8_0"), small) as backend:
        assert ask(backend, ["Go"])[0].reply_tokens > 0
    assert backend.facts["server"] | {"arguments": None} == {
        "engine": "llama.cpp",
        "version": "9222",
        "quantisation": "q8_0",
        "arguments": None,
    }
    assert str(tmp_path) not in json.dumps(backend.facts)


def test_a_server_that_does_not_start_or_dies_is_quoted(llama, toy, tmp_path):
    file = convert(toy, tmp_path / "toy.gguf")
    with (
        pytest.raises(UserError, match=r"(?s)has stopped.*--no-such-option"),
        running(llama(arguments=["--no-such-option"]), file) as backend,
    ):
        ask(backend, ["Go"])
    with running(llama(), file) as backend:
        ask(backend, ["Go"])
        os.kill(max(processes_with(file), key=lambda pid: "llama" in Path(f"/proc/{pid}/comm").read_text()), 9)
        with pytest.raises(UserError, match=r"(?s)has stopped.*status 137"):
            ask(backend, ["Go on"])


def test_models_that_we_cannot_convert_get_a_remedy(tmp_path):
    with pytest.raises(UserError, match="convert_hf_to_gguf"):
        convert(toys.save_language_model(tmp_path / "other", "qwen2"), tmp_path / "other.gguf")


def test_vllm_is_told_to_add_nothing_and_is_not_started_for_saved_replies(vllm, toy, tmp_path):
    with running(vllm(gpus=2), toy) as backend:
        assert ask(backend, ["Go"], folder="replies")[0].text == "Yes."
    wait_until(lambda: not processes_with(tmp_path / "vllm"), seconds=10)
    told = json.loads(Path("told.json").read_text())
    options = dict(zip(told[::2], told[1::2], strict=True))
    expected = {"--generation-config": "vllm", "--dtype": "float32", "--tensor-parallel-size": "2"}
    assert options.items() >= (expected | {"--host": "127.0.0.1"}).items()
    assert "--quantization" not in options
    Path("told.json").unlink()
    with running(vllm(gpus=2), toy) as backend:
        assert ask(backend, ["Go"], folder="replies")[0].text == "Yes."
    assert not Path("told.json").exists()


def test_vllm_needs_a_checkpoints_quantisation_said(vllm, tmp_path):
    folder = toys.save_language_model(tmp_path / "awq")
    described = json.loads((folder / "config.json").read_text()) | {"quantization_config": {"quant_method": "awq"}}
    (folder / "config.json").write_text(json.dumps(described))
    with pytest.raises(UserError, match="Set `quantisation: awq`"), running(vllm(), folder):
        pass


@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGTERM])
def test_a_killed_job_takes_the_server_and_its_workers_with_it(tmp_path, vllm, blow):
    program = vllm().program
    code = (
        "import os, sys, time; from llm_decay.core.processes import in_background\n"
        "with in_background([open('name').read(), 'serve', '--port', '0'], os.environ, sys.stdout): time.sleep(600)"
    )
    Path("name").write_text(program)
    job = start([sys.executable, "-c", code])
    wait_until(Path("told.json").exists, job)
    assert len(processes_with(program)) >= 2
    job.send_signal(blow)
    job.wait()
    wait_until(lambda: not processes_with(program), seconds=10)


def test_the_recipe_has_the_engine_its_version_and_the_quantisation(vllm, toy):
    recipe = vllm(quantisation="fp8").model_dump(context=FOR_RECIPE)
    assert recipe.items() >= {"engine": "vllm", "version": "0.36.0", "quantisation": "fp8", "program": None}.items()
    with pytest.raises(UserError, match=r"says '0\.36\.0'"), running(vllm(version="0.3"), toy):
        pass
    for engine in ENGINES.values():
        assert f"={engine.version}" in specification(engine.environment).read_text()


@pytest.mark.parametrize(
    ("keys", "remedy"),
    [({"version": 1}, "set `program`"), ({"arguments": ["--quantization=fp8"]}, "`quantisation` sets")],
)
def test_an_entry_that_would_misstate_what_ran_is_refused(keys, remedy):
    with pytest.raises(ValidationError, match=remedy):
        ServerModel(backend="server", engine="vllm", source="toy", **keys)


def test_a_misspelt_engine_is_one_fault():
    with pytest.raises(ValidationError) as caught:
        ServerModel(backend="server", engine="llamacpp", source="toy")
    assert describe(caught.value) == "  engine: Input should be 'llama.cpp' or 'vllm' (got 'llamacpp')"


def test_a_program_that_cannot_run_here_is_quoted(vllm, toy):
    Path(vllm().program).write_text("#!/bin/sh\necho Failed to infer device type; exit 1")
    with pytest.raises(UserError, match=r"infer device type.*needs a GPU"), running(vllm(), toy):
        pass
