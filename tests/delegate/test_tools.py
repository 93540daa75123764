"""The tools, and the sandbox behind one of them."""

import json
import socket
from pathlib import Path

import pytest

from llm_decay.core.errors import UserError
from llm_decay.core.layout import PACKAGE
from llm_decay.core.planner import Planner
from llm_decay.core.step import Step
from llm_decay.core.tables import read_table
from llm_decay.delegate import plan
from llm_decay.delegate.prepare.environments import load_environments, prepare_environments, save_environments
from llm_decay.delegate.run import sandbox
from llm_decay.delegate.run.delegating import run_relays
from llm_decay.delegate.run.relay import run_baseline
from llm_decay.delegate.run.sandbox import run_python, why_no_sandbox
from llm_decay.delegate.run.tools import Workspace
from llm_decay.delegate.score.behaviour import run_tests, score_behaviour
from llm_decay.delegate.settings import Limits, Walk
from llm_decay.models.interface import Reply, Status, ToolCall
from llm_decay.workflow.config import load_config
from relays import SEED, relay, settings

sandboxed = pytest.mark.skipif(bool(why_no_sandbox()), reason=why_no_sandbox())
LIMITS = Limits(seconds=20, memory_mb=300)


def calling(name, **arguments):
    return Reply(Status.OK, tool_calls=(ToolCall("1", name, json.dumps(arguments)),), prompt_tokens=10)


def test_a_round_trip_with_tools():
    replies = [
        calling("finish"),
        calling("read_file", filename="notes.txt"),
        calling("replace", filename="./workspace/a.csv", old="pear,7\n", new=""),
        calling("finish"),
        Reply(Status.OK, "I will."),
        Reply(Status.OK, 'So: {"name": "insert", "filename": "a.csv", "line": 2, "text": "pear,7"}'),
        Reply(Status.OK, "Done."),
    ]
    rows, said = relay(replies, editor="edit-tools", round_trips=1)
    assert "a.csv, notes.txt" in said[0]
    assert SEED not in said[0]
    assert said[1:3] == ["Error: nothing has been written yet.", "pristine\n"]
    assert said[5].startswith("Nothing has changed yet")
    assert (rows["attempted"][0], rows["score"][1]) == (1, 1)
    assert (list(rows["tool_calls"]), list(rows["distractors_read"])) == ([4, 1], [1, 0])


@pytest.mark.parametrize(("harness", "ended"), [({"turns": 2}, "turns"), ({"tokens": 15}, "tokens")])
def test_at_a_limit_the_workspace_is_used_as_it_stands(harness, ended):
    rows, _ = relay([calling("read_file", filename="a.csv")] * 4, editor="tools", round_trips=1, harness=harness)
    assert (list(rows["ended_by"]), rows["changed"][0], rows["score"][1]) == ([ended] * 2, 0, 1)


def test_a_lost_call_ends_the_relay_without_a_score():
    rows, _ = relay([calling("delete_file", filename="a.csv"), Reply(Status.FAILED)], editor="tools")
    assert (list(rows["status"]), rows["score"].count()) == (["failed"], 0)


@pytest.mark.parametrize(
    ("editor", "name", "arguments", "answer"),
    [
        ("tools", "replace", {"filename": "a.csv", "old": "pear", "new": ""}, "no tool 'replace'"),
        ("edit-tools", "replace", {"filename": "a.csv", "old": "p", "new": ""}, "stands 4 times"),
        ("edit-tools", "insert", {"filename": "a.csv", "line": 9, "text": ""}, "has 4 lines"),
        ("tools", "write_file", {"filename": "../a", "content": ""}, "inside the workspace"),
        ("tools", "write_file", {"filename": "/a", "content": ""}, "inside the workspace"),
        ("tools", "write_file", {"filename": "testing.py", "content": ""}, "may not be changed"),
        ("tools", "write_file", {"filename": "a.csv", "content": 3}, "needs content"),
        ("tools", "read_file", ["a.csv"], "needs filename"),
        ("tools", "delete_file", {"filename": "b.csv"}, "no file b.csv"),
    ],
)
def test_a_mistake_is_answered_and_changes_nothing(editor, name, arguments, answer):
    workspace = Workspace({"a.csv": SEED}, editor, LIMITS)
    assert answer in workspace.call(name, json.dumps(arguments))
    assert (workspace.files, workspace.acted) == ({"a.csv": SEED}, False)


@sandboxed
def test_a_script_edits_the_workspace():
    workspace = Workspace({"a.csv": SEED, "in/b.txt": "é\r\n", "c": ""}, "tools", LIMITS)
    code = "import os; os.rename('workspace/a.csv', 'workspace/d.csv'); os.remove('workspace/c'); print('ok'); 1 / 0"
    answer = workspace.call("run_python", json.dumps({"code": code}))
    assert answer.startswith("ok\n")
    assert "ZeroDivisionError" in answer
    assert workspace.files == {"d.csv": SEED, "in/b.txt": "é\r\n"}


@sandboxed
def test_code_has_no_network_no_secrets_and_nowhere_else_to_write(monkeypatch):
    secret = Path("secret").absolute()
    secret.write_text("key")
    monkeypatch.setenv("LLM_DECAY_API_KEY", "key")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        attempts = [
            "open('workspace/fine', 'w')",
            f"socket.create_connection({listener.getsockname()}, 2)",
            f"open({str(secret)!r})",
            "os.environ['LLM_DECAY_API_KEY']",
            "open('/proc/1/fd/1', 'w')",
            *(f"open({folder} + '/new', 'w')" for folder in ("''", "'/sandbox'", "'/dev/shm'", "sys.prefix")),
        ]
        code = "".join(f"try:\n {line}; print('done')\nexcept (OSError, KeyError): print('no')\n" for line in attempts)
        outcome = run_python(f"import os, socket, sys\n{code}os.symlink(sys.executable, 'workspace/link')", {}, LIMITS)
    assert (outcome.output.split(), outcome.files) == (["done", *["no"] * 8], {"fine": ""})


@sandboxed
@pytest.mark.parametrize(
    ("code", "seconds", "expected"),
    [
        ("import time; time.sleep(60)", 0.3, "more than 0.3 seconds"),
        ("bytearray(400 * 2**20)", 20, "MemoryError"),
        ("print('x' * 10**6)", 20, "x\n[cut off]"),
        ("open('workspace/big', 'w').write('x' * 20 * 2**20)", 20, "No space left"),
        ("import os, time\nfor _ in range(20):\n if not os.fork(): break\ntime.sleep(60)", 20, "16 processes"),
    ],
)
def test_code_is_held_to_its_limits(code, seconds, expected):
    outcome = run_python(code, {"a": "kept"}, LIMITS.model_copy(update={"seconds": seconds}))
    assert expected in outcome.output + outcome.fault
    assert (len(outcome.output) < 10_020, outcome.files["a"]) == (True, "kept")


@sandboxed
def test_python_is_scored_by_behaviour_and_tests_that_fail_their_seed_are_not_used(step, capsys):
    prepare_environments(PACKAGE / "data" / "environments.json", step)
    area = load_environments(step.out)["area"]
    programs = ["def area(a, b): return a * b", "def area(a, b): return 0", "def area(", "raise SystemExit"]
    assert [run_tests(area, {"area.py": code, ".result": "1"}, LIMITS) for code in programs] == [1, 0.5, 0, 0]
    save_environments([area, area.model_copy(update={"name": "broken", "tests": {"testing.py": "import gone"}})], step)
    relays, scores = Step.within(Path("relays")), Step.within(Path("scores"))
    run_baseline(step.out, Walk(protocol=settings(round_trips=1).protocol, seed=0), relays)
    score_behaviour(relays.out, step.out, LIMITS, scores)
    assert list(read_table(scores.out / "delegate_behaviour.csv")["behaviour"].fillna(-1)) == [1, -1]
    assert "No module named 'gone'" in capsys.readouterr().out


SAMPLE_TESTS = """
import pathlib, Levenshtein
from basic_state import greet as reference
HERE = pathlib.Path(__file__).parent
def run_tests(state):
    import greet
    name = (HERE / "cases" / "name.bin").read_bytes().decode("latin-1") + open("distractor_context/mark.txt").read()
    return {"score": Levenshtein.ratio(greet.greet(name), reference.greet(name)), "state": state}
"""


@sandboxed
def test_tests_have_their_samples_whole_folder_and_levenshtein(step):
    seed = "def greet(name): return 'Hi ' + name"
    sample = json.loads((PACKAGE / "data" / "environments.json").read_text())[-1]
    sample["files"] = {
        "testing.py": SAMPLE_TESTS,
        "__init__.py": "",
        "basic_state/greet.py": seed,
        "distractor_context/mark.txt": "!!",
        "cases/name.bin": "base64:Wm/r",
    }
    Path("sample.json").write_text(json.dumps([sample]))
    prepare_environments(Path("sample.json"), step)
    (environment,) = load_environments(step.out).values()
    assert environment.folder == sample["files"]
    # Six of the eight characters of "Hi Zoë!!" stay, and the reference cannot be replaced.
    other = dict.fromkeys(["greet.py", "basic_state/greet.py"], seed.replace("Hi", "Yo"))
    assert [run_tests(environment, files, LIMITS) for files in (environment.seed, other)] == [1, 0.75]


def test_without_a_sandbox_steps_refuse_and_quick_leaves_them_out(monkeypatch, step, capsys):
    for module in (sandbox, plan):
        monkeypatch.setattr(module, "why_no_sandbox", lambda: "it is not there")
    with pytest.raises(UserError, match="it is not there"):
        run_python("open('made', 'w')", {}, LIMITS)
    with pytest.raises(UserError, match="it is not there"):
        run_relays(Path(), None, settings(editor="tools"), step)
    jobs = plan.parts(Planner(load_config({}), "delegate"))
    assert [job.name for job in jobs if job.step == "delegate_behaviour" or "tools" in job.name] == []
    assert "left out, as it is not there" in capsys.readouterr().err
