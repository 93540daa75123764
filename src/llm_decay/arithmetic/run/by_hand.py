"""Trains without the workflow, in slices of a set length. It needs only torch, NumPy and PyYAML."""

import fcntl
import json
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import torch
import yaml

from llm_decay.arithmetic.prepare.datasets import draw_sets, fingerprint
from llm_decay.arithmetic.run.files import tables_in
from llm_decay.arithmetic.run.hyperparameters import Hyperparameters, hyperparameters_of
from llm_decay.arithmetic.run.learner import FromNothing
from llm_decay.arithmetic.run.loop import Training
from llm_decay.arithmetic.run.results import write_results, write_transcript
from llm_decay.core.errors import UserError
from llm_decay.core.files import write_file
from llm_decay.core.hashing import RECEIPT, hash_file
from llm_decay.core.layout import CONFIG
from llm_decay.core.merging import merged, scale_layers


def _read(path: Path) -> dict[str, Any]:
    try:
        content = yaml.safe_load(path.read_bytes()) or {}
    except (OSError, yaml.YAMLError, RecursionError) as error:
        raise UserError(f"Cannot read {path}: {error}") from error
    if not isinstance(content, dict):
        raise UserError(f"{path.name} must hold `key: value` lines.")
    return content


def load_hyperparameters(scale: str, arm: str, seed: int | None, changes: Path | None = None) -> Hyperparameters:
    """As the workflow would resolve it. The seed is by default the scale's first."""
    config = _read(CONFIG / "config.yaml")
    for layer in [*scale_layers(scale, _read), *([_read(changes)] if changes else [])]:
        config = merged(config, layer)
    try:
        hparams = hyperparameters_of(
            config["arithmetic"], arm, config["arithmetic"]["seeds"][0] if seed is None else seed
        )
    except ValueError as error:
        raise UserError(f"The config is not valid: {error}.") from error
    if hparams.pretrained:
        raise UserError(f"The arm '{arm}' tunes a pretrained model, which needs the workflow. Use ./run arithmetic.")
    return hparams


def _write_receipt(training: Training, examples: str, folder: Path) -> None:
    """With the tables, it is all that the workflow needs: see accepting.py."""
    receipt = {
        "format": 1,
        "hyperparameters": asdict(replace(training.hparams, checkpoint_seconds=0)),
        "examples": examples,
        "tested": training.tested,
        "stretches": training.stretches,
        "outputs": {file.name: hash_file(file) for file in tables_in(folder)},
    }
    write_file(json.dumps(receipt, indent=1).encode() + b"\n", folder / RECEIPT)


def train_slice(hparams: Hyperparameters, out: Path, minutes: float) -> str:
    """Train on from the state in out/<arm>-seed<n>, write the tables so far beside it, and say where it stands."""
    (folder := out / hparams.name).mkdir(parents=True, exist_ok=True)
    with (folder / ".lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise UserError(f"Another process is training in {folder}. Wait for it, or stop it.") from None
        sets = draw_sets(hparams.task, hparams.data)
        device = "cuda" if torch.cuda.is_available() else "cpu"
        training = Training(FromNothing(hparams, sets, device), hparams, fingerprint(sets), folder)
        training.run(60 * minutes)
        write_results(training, folder)
        write_transcript(training, sets, folder)
        _write_receipt(training, fingerprint(sets), folder)
    stretch, planned = training.stretches[-1], hparams.training.steps
    rate = stretch["steps"] * hparams.training.batch_size / max(stretch["seconds"], 0.1)
    outlook = "Finished." if training.step == planned else "The same command carries on."
    speed = f"{rate:,.0f} samples a second on {stretch['device']}"
    return f"{hparams.name}: step {training.step:,} of {planned:,}, at {speed}. {outlook}"
