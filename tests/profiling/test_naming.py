"""Two folders of one name, and one folder whose weights change."""

import shutil
from pathlib import Path

import pytest

from llm_decay.core.profile import Record, read_record
from llm_decay.profiling.naming import deliver
from llm_decay.profiling.request import Request, prepare


@pytest.fixture
def prepared(tiny_model, tmp_path, monkeypatch):
    monkeypatch.setenv("LLM_DECAY_HOME", str(tmp_path / "home"))
    return [prepare(Request(str(shutil.copytree(tiny_model, f"{name}/final")), size=1)) for name in ("old", "new")]


def delivered(prepared, fingerprint, out="out"):
    made_with = {"location": prepared.subject.location, "fingerprint": fingerprint}
    Path("profile.json").write_text(Record(model="", size=1, made_with=made_with, sections=[]).model_dump_json())
    Path("profile.html").write_text(fingerprint)
    return deliver(Path(), Path(out), None, prepared.subject)


def fingerprints(folder):
    return {path.stem: read_record(path).made_with["fingerprint"] for path in Path(folder).glob("*.json")}


def test_two_folders_of_one_name_share_no_label_and_each_keeps_its_own(prepared):
    assert [(one.label, one.overrides["profile"]["model"]) for one in prepared] == [
        ("final", "final"),
        ("new-final", "new/final"),
    ]
    assert [prepare(Request(path, size=1)).label for path in ("new/final/", "./old/final")] == ["new-final", "final"]


def test_they_share_no_file_and_keep_the_short_name_where_it_is_free(prepared):
    old, new = prepared
    said = [delivered(old, "a"), delivered(new, "b"), delivered(new, "b"), delivered(new, "b", "apart")]
    assert fingerprints("out") == {"profile-final": "a", "profile-new-final": "b"}
    assert fingerprints("apart") == {"profile-final": "b"}
    assert ["another folder" in one for one in said] == [False, True, True, False]


def test_changed_weights_are_noticed_and_their_earlier_profile_is_kept(prepared):
    said = [delivered(prepared[0], fingerprint) for fingerprint in "aab"]
    assert ["weights have changed" in one for one in said] == [False, False, True]
    assert fingerprints("out") == {"profile-final": "b", "profile-final-a": "a"}
    assert Path("out/profile-final-a.html").read_text() == "a"
