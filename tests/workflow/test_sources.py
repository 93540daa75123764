import functools
import http.server
import shutil
import subprocess
import tarfile
import threading
from pathlib import Path

import pytest

from driving import unused_port
from llm_decay.core.errors import UserError
from llm_decay.core.hashing import hash_files, hash_text
from llm_decay.core.step import Destination, run_step
from llm_decay.sources.fetch import fetch
from llm_decay.sources.settings import FetchSettings

GOOD = hash_text("content")


@pytest.fixture
def data(tmp_path, monkeypatch):
    (tmp_path / "data" / "org" / "model" / "original").mkdir(parents=True)
    for name in ("file.csv", "org/model/config.json", "org/model/weights.bin", "org/model/original/params.json"):
        (tmp_path / "data" / name).write_text("content")
    monkeypatch.setenv("LLM_DECAY_DATA", str(tmp_path / "data"))
    return tmp_path / "data"


@pytest.fixture
def served(data):
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=data)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def fetched(**source):
    run_step(
        "fetch",
        fetch,
        {"settings": FetchSettings(name="it", source=source)},
        Destination(Path("out"), Path("out/receipt.json")),
    )
    return hash_files(Path("out"))


def nowhere():
    return f"http://127.0.0.1:{unused_port()}/file.csv"


def test_a_file_is_downloaded_where_there_is_no_copy(served):
    assert fetched(url=f"{served}/file.csv", sha256=GOOD, local="elsewhere/file.csv") == {"file.csv": GOOD}


def test_a_local_copy_needs_no_network(data):
    assert fetched(url=nowhere(), sha256=GOOD, local="file.csv") == {"file.csv": GOOD}


def test_a_local_copy_may_be_in_an_archive(data):
    with tarfile.open(data / "all.tar.xz", "w:xz") as archive:
        archive.add(data / "file.csv", "deep/inside.csv")
    assert fetched(url=nowhere(), sha256=GOOD, local="all.tar.xz", member="deep/inside.csv") == {"inside.csv": GOOD}


def test_only_the_named_files_of_a_repository_are_taken(data):
    assert fetched(hub="org/model", revision="a" * 40, files={"*.json": None}) == {"config.json": GOOD}


def test_faults_name_the_cause_and_leave_nothing(served):
    faults = {
        "Wrong hash for file.csv .* the download has": {
            "url": f"{served}/file.csv",
            "sha256": "0" * 64,
            "local": "x/file.csv",
        },
        "Wrong hash for config.json .* LLM_DECAY_DATA has": {
            "hub": "org/model",
            "revision": "a" * 40,
            "files": {"config.json": "0" * 64},
        },
        "lacks vocab.txt": {"hub": "org/model", "revision": "a" * 40, "files": {"vocab.txt": GOOD}},
        r"(?s)404.*a folder that holds x/gone.csv": {
            "url": f"{served}/gone.csv",
            "sha256": GOOD,
            "local": "x/gone.csv",
        },
        "Could not fetch the source 'it'": {"url": nowhere(), "sha256": GOOD, "local": "x/file.csv"},
    }
    for message, source in faults.items():
        with pytest.raises(UserError, match=message):
            fetched(**source)
        assert not Path("out").exists()


def test_a_data_folder_that_does_not_exist_is_named(monkeypatch):
    monkeypatch.setenv("LLM_DECAY_DATA", "no-such-folder")
    with pytest.raises(UserError, match="LLM_DECAY_DATA is no-such-folder"):
        fetched(url=nowhere(), sha256=GOOD, local="file.csv")


def many(base_url, **changes):
    listing = "".join(f"{GOOD}  {name}\n" for name in ("model/config.json", "model/weights.bin"))
    paths = {"paths": ["model/{file}"], "each": {"file": ["weights.bin", "config.json"]}}
    return {"base_url": base_url, **paths, "sha256": hash_text(listing), "local": "absent"} | changes


def test_many_files_are_the_same_from_a_server_a_folder_and_an_archive(data, served):
    with tarfile.open(data / "all.tar.xz", "w:xz") as archive:
        archive.add(data / "org", "top")
    unserved = nowhere() + "/"
    for source in (
        many(f"{served}/org/"),
        many(unserved, local="org"),
        many(unserved, local="all.tar.xz", member="top"),
    ):
        shutil.rmtree("out", ignore_errors=True)
        assert fetched(**source) == {"model/config.json": GOOD, "model/weights.bin": GOOD}


def test_a_download_of_many_files_carries_on_where_it_failed(data, served):
    (data / "org/model/weights.bin").unlink()
    with pytest.raises(UserError, match="404"):
        fetched(**many(f"{served}/org/"))
    (data / "org/model/config.json").rename(data / "org/model/weights.bin")
    assert len(fetched(**many(f"{served}/org/"))) == 2


def test_a_changed_missing_or_misnamed_one_of_many_files_is_refused(data):
    source = many(nowhere() + "/", local="org")
    (data / "org/model/config.json").write_text("other")
    with pytest.raises(UserError, match="Wrong hash for the files of the source 'it'"):
        fetched(**source)
    (data / "org/model/config.json").unlink()
    with pytest.raises(UserError, match=r"lacks model/config\.json"):
        fetched(**source)
    for changes, message in [
        ({"paths": ["{other}"]}, "no values for"),
        ({"each": {"file": ["../../x"]}}, "relative path"),
    ]:
        with pytest.raises(ValueError, match=message):
            fetched(**source | changes)


def test_a_file_may_be_pinned_by_gits_hash(data):
    blob = subprocess.check_output(["git", "hash-object", data / "file.csv"], text=True).strip()
    assert fetched(url=nowhere(), git_blob=blob, local="file.csv") == {"file.csv": GOOD}
    with pytest.raises(UserError, match=f"the config says {'0' * 40}, but LLM_DECAY_DATA has {blob}"):
        fetched(url=nowhere(), git_blob="0" * 40, local="file.csv")


def test_a_download_may_be_a_zip_archive(data, served):
    shutil.make_archive(data / "all", "zip", data / "org")
    source = {"url": f"{served}/all.zip", "sha256": GOOD, "local": "elsewhere/config.json"}
    assert fetched(**source, zipped="model/config.json") == {"config.json": GOOD}
    with pytest.raises(UserError, match="not a zip archive that holds other"):
        fetched(**source, zipped="other")
