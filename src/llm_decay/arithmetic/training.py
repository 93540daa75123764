"""Trains a transformer from nothing on addition, and tests it as it learns."""

import math
import time
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import torch
from safetensors.torch import save_file
from torch.nn.functional import cross_entropy

from llm_decay.arithmetic.addition import PAD, VOCABULARY, Encoded, Integers, encode
from llm_decay.arithmetic.evaluation import evaluate
from llm_decay.arithmetic.settings import Optimisation, Run
from llm_decay.arithmetic.transformer import Transformer
from llm_decay.errors import UserError
from llm_decay.models.devices import choose_device, device_name
from llm_decay.progress import progress
from llm_decay.provenance.step import Step, move_into_place
from llm_decay.seeds import derive_seed
from llm_decay.tables import write_table


def learning_rate(step: int, settings: Optimisation) -> float:
    """Steps count from 1."""
    if step <= settings.warmup_steps:
        return settings.learning_rate * step / settings.warmup_steps
    done = (step - settings.warmup_steps) / (settings.steps - settings.warmup_steps)
    return settings.learning_rate * (0.1 + 0.9 * (1 + math.cos(math.pi * done)) / 2)


def train(sums: Path, settings: Run, step: Step) -> None:
    """Write model.safetensors, and arithmetic_errors.csv with a row for each place at each test."""
    device, plan = choose_device(), settings.training
    taught, test = (encode(np.load(sums / f"{split}.npy"), settings.format) for split in ("train", "test"))
    torch.manual_seed(settings.seed)
    model = Transformer(settings.model, len(VOCABULARY)).to(device)
    optimizer = _optimizer(model, plan)
    rows = _resume(step.resume, model, optimizer) or evaluate(model, test, settings, 0)
    done, saved = rows[-1]["step"], time.monotonic()
    batches = islice(_batches(len(taught.tokens), plan.batch_size, settings.seed), done, plan.steps)
    with progress(f"addition, {settings.format}", plan.steps, "step", done) as bar:
        for number, batch in enumerate(batches, start=done + 1):
            for group in optimizer.param_groups:
                group["lr"] = learning_rate(number, plan)
            with torch.autocast(device, torch.bfloat16, enabled=device == "cuda"):
                loss = _loss(model, taught, batch, plan)
            loss.backward()
            torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimizer.step()
            optimizer.zero_grad()
            bar.update()
            if number % settings.evaluation.every == 0 or number == plan.steps:
                if not all(weight.isfinite().all() for weight in [loss, *model.parameters()]):
                    raise UserError(f"The loss turned NaN by step {number}. Lower arithmetic.training.learning_rate.")
                rows += evaluate(model, test, settings, number)
                if time.monotonic() - saved >= settings.checkpoint_seconds:
                    _save(step.resume, model, optimizer, rows)
                    saved = time.monotonic()

    save_file(model.state_dict(), step.out / "model.safetensors")
    write_table(pd.DataFrame(rows), step.out / "arithmetic_errors.csv")
    parameters = sum(weight.numel() for weight in model.parameters())
    step.facts |= {
        "device": device_name(device),
        "parameters": parameters,
        "samples": plan.steps * plan.batch_size,
    }
    print(f"Error by place: { {row['place']: row['errors'] / row['examples'] for row in rows[-4:]} }")


def _optimizer(model: Transformer, plan: Optimisation) -> torch.optim.AdamW:
    """Only the linear layers decay."""
    linear = {weight for weight in model.blocks.parameters() if weight.dim() == 2}
    groups = [
        {
            "params": [weight for weight in model.parameters() if (weight in linear) == decays],
            "weight_decay": plan.weight_decay * decays,
        }
        for decays in (True, False)
    ]
    return torch.optim.AdamW(groups, betas=plan.betas, fused=True)


def _batches(examples: int, size: int, seed: int) -> Iterator[Integers]:
    """Row numbers, reshuffled each epoch. The few that do not fill a last batch sit that epoch out."""
    if size > examples:
        raise UserError(
            f"A batch of {size} needs at least as many sums, and there are {examples}. Raise arithmetic.data.train."
        )
    for epoch in count():
        order = np.random.default_rng(derive_seed(seed, "order", epoch)).permutation(examples)
        yield from order[: examples - examples % size].reshape(-1, size)


def _loss(model: Transformer, sums: Encoded, batch: Integers, plan: Optimisation) -> torch.Tensor:
    tokens = sums.tokens[batch]
    targets = tokens[:, 1:]
    if plan.loss_on == "answer":
        targets = np.where(np.arange(1, tokens.shape[1]) >= sums.answer_at[batch, None], targets, PAD)
    inputs, wanted = (
        torch.from_numpy(array).to(model.tokens.weight.device).long() for array in (tokens[:, :-1], targets)
    )
    return cross_entropy(model(inputs).flatten(0, 1), wanted.flatten(), ignore_index=PAD)


def _save(folder: Path, model: Transformer, optimizer: torch.optim.AdamW, rows: list[dict[str, Any]]) -> None:
    device = model.tokens.weight.device
    random = torch.cuda.get_rng_state() if device.type == "cuda" else torch.get_rng_state()
    state = {
        "model": model.state_dict(),
        "optimizer": optimizer.state_dict(),
        "rows": rows,
        f"random_{device.type}": random,
    }
    torch.save(state, folder / "partial.pt")
    move_into_place(folder / "partial.pt", folder / "state.pt")


def _resume(folder: Path, model: Transformer, optimizer: torch.optim.AdamW) -> list[dict[str, Any]]:
    """Restore the saved state, if there is one, and return the test results up to it."""
    if not (folder / "state.pt").exists():
        return []
    state = torch.load(folder / "state.pt", map_location="cpu", weights_only=True)
    model.load_state_dict(state["model"])
    optimizer.load_state_dict(state["optimizer"])
    if "random_cpu" in state:
        torch.set_rng_state(state["random_cpu"])
    elif torch.cuda.is_available():
        torch.cuda.set_rng_state(state["random_cuda"])
    rows: list[dict[str, Any]] = state["rows"]
    print(f"Resuming after step {rows[-1]['step']}.")
    return rows
