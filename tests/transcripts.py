"""Small runs with scripted texts, laid out as the workflow and `publish` leave them."""

import json
import shutil
from pathlib import Path

import pandas as pd
from click.testing import CliRunner

from llm_decay.audit.manifest import Manifest
from llm_decay.cli import main
from llm_decay.core.hashing import hash_files, hash_text, hash_value
from llm_decay.core.receipt import Input, Receipt, read_receipt
from llm_decay.core.records import write_records
from llm_decay.core.runs import Run
from llm_decay.core.step import Step
from llm_decay.core.store import Store, compress
from llm_decay.core.tables import write_table
from llm_decay.workflow.rows import gather

_UNUSED = {"sources": {}, "facts": {}, "libraries": {}, "commit": None, "uncommitted_changes": None, "hardware": {}}
_UNUSED |= {"seconds": 0, "peak_memory_mb": 0}


def _receipt(folder, step, recipe, settings=None, started="2026-01-01", **inputs):
    def given(one):
        if isinstance(one, Input):
            return one
        return Input(path=str(one), recipe=read_receipt(one / "receipt.json").recipe, sha256=hash_files(one))

    inputs = {key: list(map(given, ones if isinstance(ones, list) else [ones])) for key, ones in inputs.items()}
    made = {"folder": str(folder), "outputs": hash_files(folder), "started": started, **_UNUSED}
    receipt = Receipt(step=step, recipe=recipe, settings=settings or {}, inputs=inputs, **made)
    (folder / "receipt.json").write_text(receipt.model_dump_json())
    return folder


def job(step, name, files, within="", **more):
    """A finished job below results/open. `files` has each file's records, or is a function that writes them."""
    recipe = hash_value([step, name, str(files)])[:12]
    folder = Path("results/open", within, *step.split("_"), f"{name}-{recipe}")
    folder.mkdir(parents=True)
    if callable(files):
        files(Step(folder, folder, folder))
    else:
        for file, rows in files.items():
            write = write_records if file.endswith(".jsonl") else lambda rows, to: write_table(pd.DataFrame(rows), to)
            write(rows, folder / file)
    return _receipt(folder, step, recipe, **more)


def chains(model, texts, within="", **more):
    """`texts` has each chain by its task and start. Only its length varies among the scores. An empty text ends it."""
    links = [
        {"model": model, "experiment": "main", "arm": "main", "task": task, "start": start, "repeat": 0}
        | {"generation": at, "status": "empty" if not text else "ok" if at else "start", "text": text}
        for (task, start), chain in texts.items()
        for at, text in enumerate(chain)
    ]
    rows = [
        {key: value for key, value in link.items() if key != "text"}
        | {"sha256": hash_text(text)}
        | ({"toxicity": 0.25, "positivity": 0.5, "difficulty": 8, "length": len(text)} if text else {})
        for link in links
        for text in [link["text"]]
    ]
    arms = [{"model": model, "experiment": "main", "name": "main", "instructions": {"rephrase": "Say it again."}}]
    written = job("telephone_chains", model, {"chains.jsonl": links}, within, settings={"arms": arms})
    return job("telephone_score", model, {"telephone_texts.csv": rows}, within, chains=written, **more)


def finish(study):
    folder = Path("results/open", study)
    (rows := folder / "rows").mkdir()
    parts = sorted({path.parent for path in folder.rglob("*.csv")})
    settings = Run(study=study, scale="open", smoke=False, protocol={}, models={}, sources={})
    gather(parts, settings, Step(rows, rows, rows))
    return _receipt(rows, "rows", "0" * 12, part=parts)


def publish(study, name="run", withheld=None, **part):
    """`withheld` has the reason for each file that is not passed on, by a part of its path. results/ is left."""
    folder, rows = Path("evidence", name), finish(study)
    (folder / "receipts").mkdir(parents=True)
    for path in rows.parent.rglob("receipt.json"):
        shutil.copy(path, folder / "receipts" / f"{read_receipt(path).name}.json")
    tables = [Path(shutil.copy(path, folder)).stem for path in sorted(rows.glob("*.csv"))]
    outputs = {}
    for path in map(str, rows.parent.rglob("*.jsonl")):
        why = next((why for piece, why in (withheld or {}).items() if piece in path), None)
        outputs[path] = {"get": "neither", "why": why} if why else {"get": "pull"}
    part = {"analysis": {"study": study}, "rows": tables, "estimates": [], "outputs": outputs} | part
    passed = [path for path, output in part["outputs"].items() if output["get"] == "pull"]
    Store().write(name, {path: compress(Path(path).read_bytes()) for path in passed})
    fields = {"run": name, "check": "rerun", "published": "2026-01-01", "commit": None, "libraries": {}, "files": {}}
    (folder / "manifest.json").write_text(Manifest(format=2, parts=[part], **fields).model_dump_json())
    shutil.rmtree(rows)
    return folder


def edit_json(path, change):
    fields = json.loads(path.read_text())
    change(fields)
    path.write_text(json.dumps(fields))


def show(*arguments, fails=False):
    result = CliRunner().invoke(main, ["show", *map(str, arguments)], catch_exceptions=False)
    assert bool(result.exit_code) == fails, result.output
    return result.output


def flat(output):
    return " ".join(output.split())


def headings(output):
    return [line[3:] for line in output.splitlines() if line.startswith("-- ")]
