"""One training stage as a step: in this process, or in several that it starts."""

import json
import subprocess
import sys
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

import pandas as pd
import torch

from llm_decay.core.errors import UserError
from llm_decay.core.records import read_written, write_records
from llm_decay.core.step import Step
from llm_decay.core.tables import write_table
from llm_decay.models.devices import choose_device, device_name
from llm_decay.models.loading import load_tokenizer, weight_facts
from llm_decay.training.examples import Example, fit
from llm_decay.training.loop import CURVE, fit_model, uses_cpu_bfloat16
from llm_decay.training.settings import Training


def train(weights: Path, examples: Iterable[Example], settings: Training, step: Step) -> None:
    """Write a model folder that loads like the one it came from, with the loss of each step in curve.csv."""
    given = list(examples)
    hparams, processes = settings.recipe, settings.execution.processes
    fitted = fit(given, hparams.max_length, hparams.packing)
    if not fitted:
        raise UserError(f"No example has anything to learn in its first {hparams.max_length} tokens. Raise max_length.")
    if hparams.steps_for(len(fitted)) > len(fitted):
        raise UserError(
            f"{len(fitted):,} examples cannot fill {hparams.steps_per_epoch:,} steps. Lower steps_per_epoch."
        )
    device = choose_device()
    if device == "cuda" and torch.cuda.device_count() < processes:
        raise UserError(
            f"Training is set to {processes} processes, and fewer GPUs are visible. Lower execution.processes."
        )
    if processes == 1:
        fit_model(weights, fitted, settings, step.out, step.resume)
    else:
        _fit_in_processes(weights, fitted, settings, step)

    load_tokenizer(weights).save_pretrained(step.out)
    curve = pd.DataFrame(json.loads((step.resume / CURVE).read_text()))
    write_table(curve, step.out / "curve.csv")
    step.facts |= {
        "device": device_name(device),
        **weight_facts(weights),
        "precision": "bf16 on float32 weights"
        if device != "cpu" or uses_cpu_bfloat16(settings.execution)
        else "float32",
        "examples": len(fitted),
        "examples_cut": 0 if hparams.packing else sum(len(example.ids) > hparams.max_length for example in given),
        "optimiser_steps": len(curve),
        "tokens": int(curve["tokens"].sum()),
    }
    print(
        f"{len(curve)} steps on {step.facts['device']}; "
        f"loss {curve['loss'].iloc[0]:.3f} to {curve['loss'].iloc[-1]:.3f}"
    )


def _fit_in_processes(weights: Path, examples: list[Example], settings: Training, step: Step) -> None:
    write_records(map(asdict, examples), step.resume / "examples.jsonl")
    fault = step.resume / "fault.txt"
    fault.unlink(missing_ok=True)
    launcher = [sys.executable, "-m", "torch.distributed.run", "--standalone", "--local-addr=127.0.0.1"]
    worker = ["-m", __name__, str(weights), settings.model_dump_json(), str(step.out), str(step.resume)]
    if subprocess.run([*launcher, f"--nproc-per-node={settings.execution.processes}", *worker], check=False).returncode:
        raise UserError(fault.read_text() if fault.exists() else "A training process failed, for the reason above.")


def _work(weights: str, settings: str, out: str, resume: str) -> None:
    examples = [Example(**fields) for fields in read_written(Path(resume, "examples.jsonl"))]
    try:
        fit_model(Path(weights), examples, Training.model_validate_json(settings), Path(out), Path(resume))
    except UserError as error:
        Path(resume, "fault.txt").write_text(str(error))
        sys.exit(1)


if __name__ == "__main__":
    _work(*sys.argv[1:])
