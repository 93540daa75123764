"""The training loop, as each process runs it."""

import json
import math
import time
from contextlib import nullcontext
from itertools import islice
from pathlib import Path
from typing import Any

import torch
from accelerate import Accelerator, FullyShardedDataParallelPlugin

from llm_decay.core.errors import UserError
from llm_decay.core.progress import progress
from llm_decay.core.seeds import derive_seed
from llm_decay.models.devices import has_bfloat16
from llm_decay.models.loading import load_model
from llm_decay.training.batches import batches, keeps_examples_apart, micro_batches, step_count, summed_loss
from llm_decay.training.checkpoints import load_checkpoint, save_checkpoint
from llm_decay.training.examples import Example
from llm_decay.training.settings import Execution, Hyperparameters, Training

CURVE = "curve.json"


def learning_rate(step: int, steps: int, hparams: Hyperparameters) -> float:
    """transformers' cosine schedule, with which the Brain Rot paper trained. Steps count from 0."""
    warmup = math.ceil(steps * hparams.warmup_share)
    if step < warmup:
        return hparams.learning_rate * step / warmup
    return hparams.learning_rate * (1 + math.cos(math.pi * (step - warmup) / (steps - warmup))) / 2


def fit_model(weights: Path, examples: list[Example], settings: Training, out: Path, resume: Path) -> None:
    """Train all weights, and write the model and its loss curve to `out`."""
    hparams, execution = settings.recipe, settings.execution
    accelerator = _accelerator(execution)
    # The weights stay in float32 under bf16 arithmetic: at a rate of 1e-5, updates would round away in bf16.
    model = load_model(weights, "cpu", "float32")
    pass_tokens = execution.micro_batch_tokens if keeps_examples_apart(model) else 1
    if execution.gradient_checkpointing:
        model.gradient_checkpointing_enable()
    model, optimizer = accelerator.prepare(model.train(), _optimizer(model, hparams, accelerator))

    steps = step_count(len(examples), hparams)
    curve = load_checkpoint(accelerator, resume)
    saved, in_bfloat16 = time.monotonic(), uses_cpu_bfloat16(execution)
    with progress("training", steps, "step", len(curve)) as bar:
        bar.disable = bar.disable or not accelerator.is_main_process
        for step, batch in islice(enumerate(batches(examples, hparams, settings.seed)), len(curve), None):
            torch.manual_seed(derive_seed(settings.seed, "dropout", step, accelerator.process_index))
            rate = learning_rate(step, steps, hparams)
            for group in optimizer.param_groups:
                group["lr"] = rate
            loss = _accumulate(accelerator, model, batch, pass_tokens, in_bfloat16)
            norm = accelerator.clip_grad_norm_(model.parameters(), hparams.max_gradient_norm)
            if not (math.isfinite(loss) and norm.isfinite()):
                raise UserError(f"Training diverged at step {step + 1} (loss {loss}). Lower the learning rate.")
            optimizer.step()
            optimizer.zero_grad()
            tokens = sum(example.targets for example in batch)
            curve.append({"step": step + 1, "loss": loss, "learning_rate": rate, "tokens": tokens})
            bar.update()
            due = torch.tensor(
                float(time.monotonic() - saved >= execution.checkpoint_seconds), device=accelerator.device
            )
            if accelerator.reduce(due, "sum") and len(curve) < steps:
                save_checkpoint(accelerator, resume, curve)
                saved = time.monotonic()

    state = accelerator.get_state_dict(model)
    if accelerator.is_main_process:
        accelerator.unwrap_model(model).save_pretrained(out, state_dict=state)
        (resume / CURVE).write_text(json.dumps(curve))
    accelerator.wait_for_everyone()
    accelerator.end_training()


def uses_cpu_bfloat16(execution: Execution) -> bool:
    return execution.cpu_dtype == "bfloat16" and not torch.cuda.is_available() and has_bfloat16()


def _accelerator(execution: Execution) -> Any:
    if not torch.cuda.is_available():
        return Accelerator(cpu=True)
    sharded = execution.sharding == "fsdp" and execution.processes > 1
    return Accelerator(mixed_precision="bf16", fsdp_plugin=fsdp_plugin() if sharded else None)


def fsdp_plugin() -> Any:
    """Weights, gradients and optimiser state split over the GPUs, like the paper's ZeRO-3."""
    return FullyShardedDataParallelPlugin(
        fsdp_version=2,
        auto_wrap_policy="transformer_based_wrap",
        reshard_after_forward=True,
        state_dict_type="SHARDED_STATE_DICT",
    )


def _optimizer(model: Any, hparams: Hyperparameters, accelerator: Any) -> torch.optim.AdamW:
    """Biases and norms do not decay."""
    if getattr(accelerator.state, "fsdp_plugin", None) is None:
        model.to(accelerator.device)
    groups = [
        {"params": [p for p in model.parameters() if p.dim() > 1], "weight_decay": hparams.weight_decay},
        {"params": [p for p in model.parameters() if p.dim() <= 1], "weight_decay": 0.0},
    ]
    return torch.optim.AdamW(groups, lr=hparams.learning_rate, fused=True)


def _accumulate(
    accelerator: Any, model: Any, batch: list[Example], pass_tokens: int, in_bfloat16: bool = False
) -> float:
    """Leave the gradient of the step's mean loss per token, however the step is split. Returns that loss."""
    processes = accelerator.num_processes
    tokens = sum(example.targets for example in batch)
    mine = micro_batches(batch, pass_tokens, processes)[accelerator.process_index :: processes]
    total = torch.zeros((), device=accelerator.device)
    # Under FSDP, holding gradients back would keep them whole on every GPU.
    can_defer = getattr(accelerator.state, "fsdp_plugin", None) is None
    for index, part in enumerate(mine):
        with accelerator.no_sync(model) if can_defer and index < len(mine) - 1 else nullcontext():
            # A process with nothing to do must still take part in the exchange of gradients.
            with torch.autocast("cpu", torch.bfloat16, enabled=in_bfloat16):
                loss = summed_loss(model, part or batch[:1], accelerator.device) * bool(part) / tokens
            # The exchange averages over processes, and a sum is wanted.
            accelerator.backward(loss * processes)
        total += loss.detach()
    return accelerator.reduce(total, "sum").item()
