import json
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path
from types import SimpleNamespace

import pytest

from driving import unused_port
from llm_decay.core.errors import UserError
from llm_decay.core.sizes import load_sizes
from llm_decay.profiling import subject
from llm_decay.sources.settings import HubSource
from llm_decay.workflow.config import load_config
from llm_decay.workflow.needs import billions_of

COMMIT = "a" * 40
HUB = {
    "toys/base": {"config.json": 1, "model.safetensors": 4e9},
    "toys/lora": {"adapter_config.json": 1, "adapter_model.safetensors": 1e6},
    "toys/one": {"config.json": 1, "toy-Q8_0.gguf": 17e9, "mmproj-F16.gguf": 1e9},
    "toys/two": {"toy-Q4_K_M.gguf": 4.5e9, "toy-F16.gguf": 16e9},
}


@pytest.fixture(autouse=True)
def hub(monkeypatch, tmp_path):
    def listing(repository, allow_patterns, **_):
        if repository not in HUB:
            raise FileNotFoundError(repository)
        return [
            SimpleNamespace(filename=name, file_size=size, commit_hash=COMMIT)
            for name, size in HUB[repository].items()
            if any(map(Path(name).match, allow_patterns))
        ]

    monkeypatch.setenv("LLM_DECAY_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(subject, "snapshot_download", listing)
    monkeypatch.setattr(subject, "hf_hub_download", lambda _, name, **__: adapter_on("toys/base") / name)


def adapter_on(base):
    Path("adapter").mkdir(exist_ok=True)
    Path("adapter/adapter_config.json").write_text(json.dumps({"base_model_name_or_path": str(base)}))
    Path("adapter/adapter_model.safetensors").write_bytes((2).to_bytes(8, "little") + b"{}")
    return Path("adapter")


def found(given):
    return subject.find_subject(str(given), {}, load_config({}))


def test_an_adapter_takes_as_long_as_its_base(tiny_model):
    assert found(adapter_on(tiny_model)).billions == found(tiny_model).billions
    assert billions_of(Path("adapter"), load_sizes()) == billions_of(tiny_model, load_sizes())
    assert (found(adapter_on("toys/base")).billions, found("adapter").source) == (2, {"path": f"{Path.cwd()}/adapter"})
    with pytest.raises(UserError, match="Set base_model_name_or_path"):
        found(adapter_on("toys/absent"))


def test_a_gguf_file_keeps_its_name_where_it_is_a_link():
    Path("blob").write_bytes(bytes(850))
    Path("toy-Q8_0.gguf").symlink_to("blob")
    given = found("toy-Q8_0.gguf")
    assert (given.name, given.billions, given.source) == ("toy-Q8_0", 8e-7, {"path": f"{Path.cwd()}/toy-Q8_0.gguf"})
    assert billions_of(Path("toy-Q8_0.gguf"), load_sizes()) == 8e-7


@pytest.mark.parametrize(
    ("given", "file", "billions"),
    [
        ("toys/base", "model*.safetensors", 2),
        ("toys/lora", "adapter_model.safetensors", 2),
        ("toys/one", "toy-Q8_0.gguf", 16),
        ("toys/two/toy-Q4_K_M.gguf", "toy-Q4_K_M.gguf", 8),
    ],
)
def test_each_kind_is_fetched_from_the_hub_at_one_commit(given, file, billions):
    source = HubSource.model_validate(found(given).source)
    assert (source.revision, list(source.files)[-1], found(given).billions) == (COMMIT, file, billions)


@pytest.mark.parametrize(
    ("given", "message"), [("toys/two", "Name one, as toys/two/toy-Q4_K_M.gguf"), ("toys/two/x.gguf", "has no file")]
)
def test_one_gguf_file_of_several_must_be_named(given, message):
    with pytest.raises(UserError, match=message):
        found(given)


def test_cut_weights_are_refused_before_anything_is_set_up():
    (adapter_on("toys/base") / "adapter_model.safetensors").write_bytes(bytes(5))
    with pytest.raises(UserError, match=r"adapter_model\.safetensors is cut short"):
        found("adapter")


def test_a_local_server_is_asked_for_its_models_past_any_proxy(tmp_path, monkeypatch):
    (tmp_path / "models").write_text('{"data": [{"id": "mine"}]}')
    monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{unused_port()}")
    monkeypatch.setenv("no_proxy", "")
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        with pytest.raises(UserError, match="It lists: mine"):
            found(f"http://127.0.0.1:{server.server_port}")
