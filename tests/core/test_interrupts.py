"""An interrupt before any one file operation loses no finished work."""

import errno
import itertools
import shutil
import sys
from contextlib import chdir, contextmanager, suppress
from pathlib import Path

import pytest

from llm_decay.audit.publishing import publish_printed
from llm_decay.audit.verification import verify
from llm_decay.core import files
from llm_decay.core.errors import UserError
from llm_decay.core.hashing import hash_files
from llm_decay.core.layout import WORKFLOW
from llm_decay.core.receipt import read_receipt
from llm_decay.core.step import Destination, run_step

FOLDER = Path("results/tune/arm-abc")
NAMES = ("config.json", "model.safetensors")
OPERATIONS = ("open", "os.rename", "os.remove", "os.rmdir", "os.mkdir", "shutil.copyfile", "ctypes.dlopen")
countdown = []


def interrupt(event, arguments):
    if countdown and event in OPERATIONS:
        countdown[0] -= 1
        if countdown[0] < 0:
            countdown.clear()
            raise KeyboardInterrupt


@pytest.fixture(scope="module", autouse=True)
def hook():
    sys.addaudithook(interrupt)


@contextmanager
def stoppable():
    """Afterwards, the list is empty if the interrupt came."""
    finished = []
    with suppress(KeyboardInterrupt):
        yield finished
        finished += countdown
    countdown.clear()


@pytest.fixture(params=["one call", "two renames", "another disk"])
def disk(request, monkeypatch):
    if request.param != "one call":
        monkeypatch.setattr(files, "_exchange", lambda *_: False)
    if request.param == "another disk":
        rename = Path.rename

        def within_one_disk(source, target):
            if (".cache" in source.parts) != (".cache" in Path(target).parts):
                raise OSError(errno.EXDEV, "Invalid cross-device link")
            return rename(source, target)

        monkeypatch.setattr(Path, "rename", within_one_disk)


def train(label, trainings, operations=None, reuse=False):
    def write(step):
        trainings.append(label)
        for name in NAMES:
            (step.out / name).write_text(label)
        countdown.extend([] if operations is None else [operations])

    run_step("tune", write, {}, Destination(FOLDER, FOLDER / "receipt.json", "abc", reuse=reuse))


def held():
    assert read_receipt(FOLDER / "receipt.json").outputs == hash_files(FOLDER)
    (label,) = {(FOLDER / name).read_text() for name in NAMES}
    return label


def test_a_checkpoint_is_always_whole_and_never_trained_again(disk, monkeypatch):
    monkeypatch.setattr("llm_decay.core.surroundings.checkout_state", lambda: (None, None))
    monkeypatch.setattr("llm_decay.core.surroundings.libraries_in_use", dict)
    seen = set()
    for operations in itertools.count():
        Path(str(operations)).mkdir()
        with chdir(str(operations)):
            train("old", trainings := [])
            with stoppable() as finished:
                train("new", trainings, operations)
            seen.add(before := held())
            train("again", trainings, reuse=True)
            assert (trainings, held() >= "new", before == "old" or held() == "new") == (["old", "new"], True, True)
        if finished:
            break
    assert (seen, operations > 10) == ({"old", "new"}, True)


def test_a_kill_between_two_renames_is_undone():
    train("old", trainings := [])
    FOLDER.rename(FOLDER.with_name(".arm-abc.earlier"))
    train("new", trainings, reuse=True)
    assert (trainings, held()) == (["old"], "old")


def test_work_whose_receipt_snakemake_deleted_is_kept_unless_it_is_forced_or_damaged():
    train("first", trainings := [])
    (FOLDER / "receipt.json").unlink()
    train("second", trainings, reuse=True)
    assert held() == "first"
    (FOLDER / NAMES[1]).write_text("cut")
    train("third", trainings, reuse=True)
    train("forced", trainings)
    assert (trainings, held()) == (["first", "third", "forced"], "forced")


def test_going_back_to_a_recipe_with_fewer_files_leaves_none_of_the_others():
    def make(recipe, names):
        write = lambda step: [(step.out / name).write_text("same") for name in names]  # noqa: E731
        run_step("rows", write, {}, Destination(FOLDER, FOLDER / "receipt.json", recipe, reuse=True))

    for recipe, names in [("one", "a"), ("two", "ab"), ("one", "a")]:
        make(recipe, names)
    assert list(hash_files(FOLDER)) == ["a"]


def test_a_published_run_is_always_whole(disk, monkeypatch):
    tables = {"arithmetic": WORKFLOW / "evidence/printed/arithmetic_printed.csv"}
    publish_printed(run := Path("evidence/mine"), tables, [])
    saved, replace_folder = shutil.copytree(run, "saved"), files.replace_folder
    # Only the last step of publishing touches the run, so the files are not worked out again for each interrupt.
    monkeypatch.setattr("llm_decay.audit.publishing._freeze_printed", lambda *given: None)
    monkeypatch.setattr(
        "llm_decay.audit.publishing._write_run", lambda folder, *_: shutil.copytree(saved, folder, dirs_exist_ok=True)
    )
    for operations in itertools.count():
        arm = lambda *paths, after=operations: (countdown.append(after), replace_folder(*paths))  # noqa: E731
        monkeypatch.setattr("llm_decay.audit.publishing.replace_folder", arm)
        with stoppable() as finished:
            publish_printed(run, tables, [], replace=True)
        assert hash_files(run) == hash_files(Path(saved))
        if finished:
            break
    assert (operations > 5, verify(run).passed) == (True, True)


def test_the_advice_on_a_changed_result_deletes_nothing():
    train("old", [])
    (FOLDER / "notes.txt").write_text("A stray file")
    with pytest.raises(UserError, match=r"notes\.txt is not what its step wrote") as raised:
        run_step(
            "next", lambda weights, step: None, {"weights": FOLDER}, Destination(Path("b"), Path("b/receipt.json"))
        )
    assert not any(word in str(raised.value).lower() for word in ("--force", "delete", "remove"))
