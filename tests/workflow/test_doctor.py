"""`llm-decay doctor`, against stub servers on loopback."""

import json
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import httpx
import huggingface_hub
import pytest
from click.testing import CliRunner
from huggingface_hub.hf_api import api as hub_api

from driving import unused_port, variables
from llm_decay.cli import main
from llm_decay.core.findings import Finding, Level
from llm_decay.core.hashing import hash_text
from llm_decay.core.planner import source_of
from llm_decay.core.step import Destination, run_step
from llm_decay.delegate import requirements
from llm_decay.sources.fetch import fetch
from llm_decay.workflow.config import load_config
from llm_decay.workflow.doctor import disk, hardware
from llm_decay.workflow.doctor.endpoints import request_for
from llm_decay.workflow.doctor.examination import examine
from llm_decay.workflow.doctor.models import check_models
from llm_decay.workflow.doctor.report import report
from llm_decay.workflow.doctor.sources import check_sources
from machines import give_gpus

STOP, WARNING, UNCHECKED, FINE = Level
KEY, REVISION, CONTENT = "sk-never-to-be-shown", "a" * 40, hash_text("content")


@pytest.fixture(autouse=True)
def bare_machine(monkeypatch):
    monkeypatch.delenv("LLM_DECAY_DATA", raising=False)
    monkeypatch.setenv("LLM_DECAY_GPUS", "0")
    monkeypatch.setenv("STUB_KEY", KEY)
    monkeypatch.setattr(huggingface_hub, "get_token", lambda: None)
    monkeypatch.setattr(hardware, "usable_gigabytes", lambda: 16)
    monkeypatch.setattr(disk.shutil, "disk_usage", lambda place: SimpleNamespace(free=100e9))


@pytest.fixture
def web(monkeypatch):
    """It is the hub too. `pages` maps a path to a status, a body and headers; below /v1, the key is wanted."""
    pages, seen = {}, []

    class Handler(BaseHTTPRequestHandler):
        def answer(self):
            seen.append((self.command, self.path))
            code, body, headers = pages.get(self.path, (404, {}, {}))
            if self.path.startswith("/v1") and (given := self.headers["Authorization"]) != f"Bearer {KEY}":
                code, body = 401, {"error": f"Wrong key: {given}"}
            self.send_response(code)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(b"" if self.command == "HEAD" else json.dumps(body).encode())

        do_GET = do_HEAD = do_POST = answer

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        template = address + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(huggingface_hub.constants, "ENDPOINT", address)
        monkeypatch.setattr(huggingface_hub.constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(hub_api, "endpoint", address)
        assert huggingface_hub.hf_hub_url("org/model", "file").startswith(address)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        yield SimpleNamespace(address=address, pages=pages, seen=seen)
        server.shutdown()


def hosted(address, **changes):
    return {"backend": "remote", "name": "stub", "base_url": address, "api_key_env": "STUB_KEY"} | changes


def about(model):
    return list(check_models(["it"], [], load_config({"models": {"it": model}}), offline=False))


def levels(findings):
    return {finding.subject: finding.level for finding in findings}


def listing(*entries, **more):
    return 200, {"data": list(entries), **more}, {}


@pytest.mark.parametrize(
    ("page", "level", "words"),
    [
        (listing({"id": "stub", "shutdown_date": None}), FINE, "Listed"),
        (listing({"id": "models/stub"}), FINE, "Listed"),
        (listing({"id": "stub:latest"}), FINE, "Listed"),
        (listing({"id": "stub-1", "aliases": ["stub"]}), FINE, "Listed"),
        ((200, [{"id": "stub"}], {}), FINE, "Listed"),
        (listing({"id": "stub", "shutdown_date": "2999-01-01"}), WARNING, "will shut it down on 2999-01-01"),
        (listing({"id": "stub", "shutdown_date": "2020-01-01"}), STOP, "Shut down on 2020-01-01"),
        (listing({"id": "other"}), STOP, "It has other. Correct models.it.name"),
        (listing({"id": "other"}, has_more=True), UNCHECKED, "Only part"),
        ((400, {"error": f"Incorrect API key {KEY}"}, {}), STOP, "valid key in STUB_KEY"),
        ((403, {}, {}), UNCHECKED, "HTTP 403"),
        ((200, {"error": "busy"}, {}), UNCHECKED, "No list"),
        ((307, {}, {"Location": "/elsewhere"}), UNCHECKED, "HTTP 307"),
    ],
)
def test_an_endpoint_is_asked_for_its_list_alone(web, page, level, words):
    web.pages["/v1/models"] = page
    (finding,) = about(hosted(f"{web.address}/v1/"))
    assert (finding.level, words in finding.text, KEY in finding.text) == (level, True, False)
    assert set(web.seen) == {("GET", "/v1/models")}


@pytest.mark.parametrize(
    ("key", "address", "words"),
    [
        ("sk-wrong-and-secret", "{stub}/v1", "HTTP 401 from the address in STUB_URL. Put a valid key in STUB_KEY"),
        (" ", "", "Set the variable STUB_URL to the endpoint's address, and STUB_KEY to your API key"),
        ("sk-secret\nsecond", "{stub}/v1", "a character that no key has"),
        (KEY, "secret/v1", "must be like https://host/v1"),
        (KEY, "http://me:secret@127.0.0.1:{unused}/v1", "No answer from the address in STUB_URL"),
    ],
)
def test_a_wrong_key_or_address_is_named_and_not_shown(web, monkeypatch, key, address, words):
    monkeypatch.setenv("STUB_KEY", key)
    monkeypatch.setenv("STUB_URL", address.format(stub=web.address, unused=unused_port()))
    (finding,) = about(hosted(None, base_url_env="STUB_URL"))
    assert (finding.level, words in finding.text, "secret" in finding.text) == (STOP, True, False)


def test_a_public_list_proves_no_key_and_a_local_server_needs_no_proxy(web, monkeypatch):
    monkeypatch.delenv("NO_PROXY")
    monkeypatch.delenv("no_proxy", raising=False)
    monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{unused_port()}")
    web.pages["/open/models"] = listing({"id": "stub"})
    assert levels(about(hosted(f"{web.address}/open"))) == {"STUB_KEY": UNCHECKED, "it": FINE}


def test_anthropic_takes_the_key_in_its_own_header():
    request = request_for(httpx.URL("https://api.anthropic.com/v1/models"), KEY)
    assert (request.headers["x-api-key"], request.url.params["limit"]) == (KEY, "1000")
    assert "anthropic-version" in request.headers


def test_the_report_takes_out_a_key_that_an_error_quotes():
    config = load_config({"models": {"it": hosted("http://127.0.0.1:1")}})
    assert "Bad header <key>." in report([Finding(STOP, "it", f"Bad header {KEY}.")], config)


def test_every_kind_of_source_is_tried_and_nothing_is_stored(web, monkeypatch):
    for name in ("copies/org/copied/a.json", "copies/a.csv", "mine.csv"):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text("content")
    Path("empty").mkdir()
    monkeypatch.setenv("LLM_DECAY_DATA", "copies")
    web.pages |= {
        "/a.csv": (200, {}, {}),
        f"/org/open/resolve/{REVISION}/a.json": (200, {}, {}),
        f"/api/models/org/gated/revision/{REVISION}": (200, {"id": "g", "siblings": [{"rfilename": "a.json"}]}, {}),
        f"/org/gated/resolve/{REVISION}/a.json": (401, {}, {"X-Error-Code": "GatedRepo"}),
    }
    hub = {"hub": "org/open", "revision": REVISION, "files": {"a.json": CONTENT}}
    url = {"url": f"{web.address}/a.csv", "sha256": CONTENT, "local": "absent"}
    cases = {
        "hub": (hub, FINE, "Can be downloaded"),
        "gated": (hub | {"hub": "org/gated", "files": {"*.json": None}}, STOP, "gated. Accept its terms"),
        "lost-file": (hub | {"files": {"a.json": CONTENT, "b.json": CONTENT}}, STOP, "404"),
        "hub-copy": (hub | {"hub": "org/copied"}, FINE, "In LLM_DECAY_DATA"),
        "wrong-hub-copy": (hub | {"hub": "org/copied", "files": {"a.json": "0" * 64}}, STOP, "Wrong hash"),
        "url": (url, FINE, "Can be downloaded"),
        "lost-url": (url | {"url": f"{web.address}/b.csv"}, STOP, "404"),
        "copy": (url | {"url": f"{web.address}/b.csv", "local": "a.csv"}, FINE, "In LLM_DECAY_DATA"),
        "wrong-copy": (url | {"local": "a.csv", "sha256": "0" * 64}, STOP, "Wrong hash"),
        "many": ({"base_url": f"{web.address}/", "paths": ["a.csv"], "sha256": CONTENT, "local": "x"}, FINE, "Can be"),
        "path": ({"path": "mine.csv"}, FINE, "On this machine"),
        "lost-path": ({"path": "lost.csv"}, STOP, "does not exist"),
        "empty-path": ({"path": "empty"}, STOP, "is empty"),
    }
    config = load_config({"sources": {name: source for name, (source, _, _) in cases.items()}})
    for finding in check_sources(list(cases), config, offline=False):
        _, level, words = cases.pop(finding.subject)
        assert (finding.level, words in finding.text) == (level, True), finding
    assert (cases, sorted(path.name for path in Path().iterdir())) == ({}, ["copies", "empty", "mine.csv"])


def test_what_is_fetched_needs_no_network(web):
    web.pages["/e.json"] = (200, "", {})
    source = {"url": f"{web.address}/e.json", "sha256": hash_text('""'), "local": "absent"}
    telephone = {"models": ["it"], "texts": "far", "toxicity_model": "far", "embedding_model": None}
    models = {"it": hosted(f"{web.address}/v1")}
    config = load_config({"sources": {"far": source}, "models": models, "telephone": telephone})
    assert levels(examine(config, ["telephone"], offline=True))["far"] == UNCHECKED
    assert web.seen == []
    job = source_of(config, "far")
    run_step("fetch", fetch, {"settings": job.settings}, Destination(job.folder, job.receipt, job.recipe))
    assert "far" not in levels(examine(config, ["telephone"], offline=True))


def test_one_missing_file_hides_no_other_fault(monkeypatch):
    Path("parent").mkdir()
    Path("parent/notes.txt").write_text("No model is here.")
    monkeypatch.delenv("STUB_KEY")
    changes = {
        "sources": {"embedded-texts": {"path": "a.csv"}, "toxic-bert": {"path": "b"}, "mine": {"path": "parent"}},
        "models": {"it": hosted("http://127.0.0.1:1"), "own": {"backend": "local", "source": "mine"}},
        "telephone": {"models": ["it", "own", "o1"]},
    }
    found = levels(examine(load_config(changes), ["telephone"], offline=True))
    stops = {subject for subject, level in found.items() if level is STOP}
    assert stops == {"embedded-texts", "toxic-bert", "it", "own", "o1 (since 2026-10-23)"}
    assert found["the GPUs, disk and programs for telephone"] == UNCHECKED


@pytest.mark.parametrize(
    ("study", "gpus", "expected"),
    [
        ("telephone", None, {"memory": STOP, "disk": STOP, "llama-3-70b": STOP, "distiluse": UNCHECKED}),
        ("telephone", {"count": 4}, {"driver": FINE, "GPU memory": FINE}),
        ("telephone", {"driver": "550.54.15", "cuda": "12.4"}, {"driver": STOP, "GPU memory": STOP}),
        ("telephone", {"driver": "[N/A]", "mebibytes": "[N/A]"}, {"driver": UNCHECKED, "GPU memory": UNCHECKED}),
        ("brainrot", {"count": 2}, {"GPUs": STOP, "GPU memory": FINE}),
    ],
)
def test_the_paper_scale_on_several_machines(tmp_path, monkeypatch, study, gpus, expected):
    if gpus:
        give_gpus(tmp_path, monkeypatch, **gpus)
    config = load_config({"scale": "paper", "brainrot": {"models": ["llama-3-8b"], "junk_percents": [0, 100]}})
    assert expected.items() <= levels(examine(config, [study], offline=True)).items()


def test_a_slow_run_is_a_warning_and_a_clusters_nodes_are_not_passed(monkeypatch):
    config = load_config({"scale": "gpu"})
    assert levels(examine(config, ["arithmetic"], offline=True)) == {"disk": FINE, "time": WARNING}
    monkeypatch.setenv("PATH", "")
    found = levels(examine(config, ["arithmetic"], offline=True, slurm=True))
    assert found == {"disk": FINE, "SLURM": STOP, "the nodes' GPUs, driver, sandbox and network": UNCHECKED}


def test_a_file_in_place_of_the_results_folder_is_a_fault():
    Path("results").touch()
    assert levels(disk.check_disk([], load_config({}))) == {str(Path("results").absolute()): STOP}


@pytest.mark.parametrize(
    ("reason", "without", "level"), [("", "refuse", FINE), ("it fails", "refuse", STOP), ("it fails", "skip", WARNING)]
)
def test_the_sandbox(monkeypatch, reason, without, level):
    monkeypatch.setattr(requirements, "why_no_sandbox", lambda: reason)
    config = load_config({"delegate": {"without_sandbox": without}})
    assert levels(examine(config, ["delegate"], offline=True))["sandbox"] == level


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("doctor arithmetic --offline --scale gpu", 0, "Nothing that was checked would stop a run at the scale gpu."),
        ("doctor telephone --offline", 1, "model gpt-3.5-turbo (since 2026-10-23)"),
        ("doctor telephone --config scale=paper retired_models=skip --offline", 1, "retired: gpt-3.5-turbo"),
        ("doctor telephone --offline --configfile mine.yaml", 0, "scale quick. 4 checks could not be made."),
        ("needs --configfile mine.yaml --config smoke=maybe", 1, "smoke: Input should be a valid boolean"),
        ("doctor nothing --offline", 1, "There is no study 'nothing'"),
        ("doctor --offline --config telephone", 1, "--config takes KEY=VALUE"),
        ("doctor --offline --config telephone={", 1, "not valid YAML"),
    ],
)
def test_the_command(arguments, status, words):
    Path("mine.yaml").write_text("scale: quick")
    result = CliRunner().invoke(main, arguments.split())
    assert (result.exit_code, words in result.output) == (status, True), result.output


def test_it_needs_none_of_the_models_libraries_and_its_help_nothing_slow():
    program = """import sys
sys.modules |= dict.fromkeys(["torch", "transformers", "openai", "snakemake"])
from llm_decay.cli import main
main(["doctor", "--help"], standalone_mode=False)
assert not {"pydantic", "httpx"} & sys.modules.keys()
main(["doctor", "arithmetic", "--scale=gpu", "--offline"])"""
    assert "Nothing that was checked" in subprocess.check_output(
        [sys.executable, "-c", program], env=variables(), text=True
    )


@pytest.mark.parametrize(
    ("keys", "level", "words"),
    [
        ({"engine": "vllm"}, WARNING, "needs a GPU"),
        ({"engine": "llama.cpp"}, STOP, "Install conda"),
        ({"engine": "llama.cpp", "program": "llama-server"}, STOP, "There is no program"),
    ],
)
def test_a_server_that_could_not_start_is_listed(keys, level, words, monkeypatch):
    monkeypatch.setenv("PATH", "")
    config = load_config({"models": {"mine": {"backend": "server", "source": "smollm2-135m", **keys}}})
    (finding,) = check_models(["mine"], [], config, offline=True)
    assert (finding.level, words in finding.text) == (level, True)
