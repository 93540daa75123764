"""Continual pre-training: our loop against transformers' Trainer, on the same batches in the same order."""

import json
import tempfile
import time
from pathlib import Path
from typing import Any

import torch
import transformers

from benchmarks.results import Result
from llm_decay.core.layout import PACKAGE
from llm_decay.core.records import read_records
from llm_decay.core.step import Step
from llm_decay.models.devices import has_bfloat16
from llm_decay.models.loading import load_model, load_tokenizer
from llm_decay.training.batches import batches, step_count
from llm_decay.training.examples import Example, document
from llm_decay.training.loop import CURVE, fit_model
from llm_decay.training.settings import Execution, Hyperparameters, Training

_HPARAMS = Hyperparameters(learning_rate=1e-4, batch_size=8, epochs=2, warmup_share=0.1, max_length=2048)
_POSTS = 64
# Rounding differs with the shape of a batch, and grows from step to step.
_TOLERANCE = 0.01


class _InOrder(transformers.Trainer):
    def _get_train_sampler(self, dataset: Any = None) -> Any:
        return torch.utils.data.SequentialSampler(self.train_dataset)


def against_trainer(weights: Path) -> list[Result]:
    """Each time covers loading the model, training it and saving it."""
    tokenizer = load_tokenizer(weights)
    examples, tokens = _workload(tokenizer)
    our_losses, our_seconds = _ours(weights, examples, Execution())
    collators = {
        "pretraining": transformers.DataCollatorForSeq2Seq(tokenizer),
        "pretraining_vs_flattened": transformers.DataCollatorWithFlattening(),
    }
    results = []
    for name, collator in collators.items():
        losses, seconds = _trainer(weights, examples, collator)
        gap = max(abs(a - b) for a, b in zip(our_losses, losses, strict=True))
        if gap > _TOLERANCE:
            raise RuntimeError(f"The loss curves of {name} differ by {gap:.3f}.")
        detail = f"{len(losses)} steps of {_HPARAMS.batch_size}; losses differ by at most {gap:.0e}"
        results.append(Result(name, tokens / our_seconds, tokens / seconds, "tokens a second", detail))
    return results


def in_bfloat16(weights: Path) -> list[Result]:
    """Our loop against itself in float32. Nothing, on a CPU on which the two are the same."""
    if not has_bfloat16():
        return []
    examples, tokens = _workload(load_tokenizer(weights))
    (exact, slow), (rounded, fast) = (
        _ours(weights, examples, one) for one in (Execution(), Execution(cpu_dtype="bfloat16"))
    )
    detail = f"losses differ by at most {max(abs(a - b) for a, b in zip(exact, rounded, strict=True)):.0e}"
    return [Result("pretraining_bfloat16_vs_float32", tokens / fast, tokens / slow, "tokens a second", detail)]


def _workload(tokenizer: Any) -> tuple[list[Example], int]:
    """The examples, and the tokens of all epochs."""
    posts = [record.text("tweet") for record in read_records(PACKAGE / "data" / "posts.csv", ["tweet"])][:_POSTS]
    examples = [document(tokenizer(post)["input_ids"], tokenizer.eos_token_id) for post in posts]
    return examples, _HPARAMS.epochs * sum(example.targets for example in examples)


def _ours(weights: Path, examples: list[Example], execution: Execution) -> tuple[list[float], float]:
    with tempfile.TemporaryDirectory() as folder:
        step, started = Step.within(Path(folder)), time.perf_counter()
        fit_model(weights, examples, Training(recipe=_HPARAMS, execution=execution, seed=0), step.out, step.resume)
        seconds = time.perf_counter() - started
        return [row["loss"] for row in json.loads((step.resume / CURVE).read_text())], seconds


def _trainer(weights: Path, examples: list[Example], collator: Any) -> tuple[list[float], float]:
    ordered = [
        {"input_ids": example.ids, "labels": example.ids}
        for batch in batches(examples, _HPARAMS, 0)
        for example in batch
    ]
    with tempfile.TemporaryDirectory() as folder:
        started = time.perf_counter()
        arguments = transformers.TrainingArguments(
            folder,
            per_device_train_batch_size=_HPARAMS.batch_size,
            max_steps=step_count(len(examples), _HPARAMS),
            learning_rate=_HPARAMS.learning_rate,
            lr_scheduler_type="cosine",
            warmup_steps=_HPARAMS.warmup_share,
            logging_steps=1,
            save_strategy="no",
            report_to=[],
            use_cpu=True,
            disable_tqdm=True,
        )
        trainer = _InOrder(load_model(weights, "cpu"), arguments, data_collator=collator, train_dataset=ordered)
        trainer.remove_callback(transformers.PrinterCallback)
        trainer.train()
        trainer.save_model()
        seconds = time.perf_counter() - started
    return [entry["loss"] for entry in trainer.state.log_history if "loss" in entry], seconds
