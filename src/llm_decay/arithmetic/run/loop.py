"""The training loop. It can stop after any step, and then goes on exactly as it would have."""

import math
import os
import time
from collections.abc import Callable, Iterator
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

import numpy as np
import torch
from torch import Tensor

from llm_decay.arithmetic.prepare.examples import Examples, Integers
from llm_decay.arithmetic.run.hyperparameters import Hyperparameters
from llm_decay.arithmetic.run.optimisers import optimisers_for, rate_share
from llm_decay.arithmetic.score.evaluation import Row
from llm_decay.core.errors import UserError
from llm_decay.core.seeds import derive_seed

STATE = "state.pt"
FORMAT = 1
# Looking at the loss makes a GPU wait, so it is done only this often.
_STEPS_BETWEEN_CHECKS = 50


class Learner(Protocol):
    model: Any
    # How many there are to draw a batch from.
    examples: int

    def loss(self, rows: Tensor) -> Tensor: ...

    def test(self, step: int) -> Iterator[Row]: ...


@runtime_checkable
class Writer(Protocol):
    def write(self, examples: Examples, uniform: Any) -> Integers: ...


class Training:
    """Picks up the state in `folder`, if there is one. `data` is the fingerprint of the examples."""

    def __init__(self, learner: Learner, hparams: Hyperparameters, data: str, folder: Path) -> None:
        self.learner, self.hparams, self._path = learner, hparams, folder / STATE
        self._identity: dict[str, Any] = {"recipe": asdict(replace(hparams, checkpoint_seconds=0)), "data": data}
        self._device = next(learner.model.parameters()).device
        self._optimisers = optimisers_for(learner.model, hparams.training)
        self.step = self.tested = 0
        self.rows: list[Row] = []
        # One entry for each stretch of training: where it ran, its steps and its seconds.
        self.stretches: list[dict[str, Any]] = []
        self._tested_weights: dict[str, Tensor] = {}
        self._loss_sum = torch.zeros((), device=self._device)
        if self._path.exists():
            self._load()

    def rewind_to_last_test(self) -> None:
        """Give the model the weights that its last rows describe. It cannot train on from there."""
        if self.step != self.tested:
            self.learner.model.load_state_dict(self._tested_weights)

    def answers(self, examples: Examples, uniform: Any) -> Integers:
        """What the model of the last test writes. It cannot train on afterwards."""
        self.rewind_to_last_test()
        self.learner.model.eval()
        assert isinstance(self.learner, Writer)
        with torch.no_grad(), self._precision():
            return self.learner.write(examples, uniform)

    def run(self, seconds: float = math.inf, on_step: Callable[[], Any] = lambda: None) -> None:
        """Train to the last step, or for this long, and save the state."""
        plan, model = self.hparams.training, self.learner.model
        started = saved = time.monotonic()
        where = torch.cuda.get_device_name(self._device) if self._device.type == "cuda" else "cpu"
        stretch: dict[str, Any] = {"device": where, "torch": str(torch.__version__), "steps": 0, "seconds": 0.0}
        self.stretches.append(stretch)
        if not self.rows:
            self._test()
        weights, batches = list(model.parameters()), self._batches()
        model.train()
        while self.step < plan.steps and time.monotonic() - started < seconds:
            self.step += 1
            with self._precision():
                loss = self.learner.loss(next(batches))
            loss.backward()
            self._loss_sum += loss.detach()
            torch.nn.utils.clip_grad_norm_(weights, 1.0, foreach=True)
            for optimiser in self._optimisers:
                for group in optimiser.param_groups:
                    group["lr"] = group["peak"] * rate_share(self.step, plan)
                optimiser.step()
                optimiser.zero_grad()
            if self.step % _STEPS_BETWEEN_CHECKS == 0:
                self._require_finite([self._loss_sum])
            if self.hparams.evaluation.is_due(self.step) or self.step == plan.steps:
                self._test()
            stretch |= {"steps": stretch["steps"] + 1, "seconds": round(time.monotonic() - started, 1)}
            if time.monotonic() - saved >= self.hparams.checkpoint_seconds:
                self._save()
                saved = time.monotonic()
            on_step()
        self._save()

    def _precision(self) -> torch.autocast:
        return torch.autocast(self._device.type, torch.bfloat16, enabled=self._device.type == "cuda")

    def _batches(self) -> Iterator[Tensor]:
        """Row numbers from this step on, reshuffled each epoch. Those that do not fill a last batch sit it out."""
        size, examples = self.hparams.training.batch_size, self.learner.examples
        if size > examples:
            raise UserError(f"A batch of {size} needs as many windows, and there are {examples}. Raise data.train.")
        epoch, skipped = divmod(self.step - 1, examples // size)
        while True:
            order = np.random.default_rng(derive_seed(self.hparams.seed, "order", epoch)).permutation(examples)
            yield from torch.from_numpy(order[: examples - examples % size]).to(self._device).view(-1, size)[skipped:]
            epoch, skipped = epoch + 1, 0

    def _test(self) -> None:
        self._require_finite([self._loss_sum, *self.learner.model.parameters()])
        self.learner.model.eval()
        with torch.no_grad(), self._precision():
            rows = list(self.learner.test(self.step))
        self.learner.model.train()
        if self.step:
            loss = float(self._loss_sum) / (self.step - self.tested)
            rows.append(("errors", {"test": "train", "measure": "loss", "loss": loss}))
        self.rows += [(table, {"step": self.step, **row}) for table, row in rows]
        self.tested = self.step
        self._loss_sum.zero_()
        # Only a run by hand can be taken unfinished, and none is pretrained.
        if not self.hparams.pretrained:
            self._tested_weights = {name: weight.clone() for name, weight in self.learner.model.state_dict().items()}

    def _require_finite(self, tensors: list[Tensor]) -> None:
        if not all(tensor.isfinite().all() for tensor in tensors):
            raise UserError(
                f"The loss of the arm '{self.hparams.arm}' turned NaN by step {self.step}. Lower its "
                "training.learning_rate, or raise training.warmup_steps."
            )

    def _generator(self) -> Any:
        """The one that dropout draws from."""
        return torch.cuda if self._device.type == "cuda" else torch

    def _save(self) -> None:
        state = self._identity | {name: getattr(self, name) for name in ("step", "tested", "rows", "stretches")}
        state |= {
            "format": FORMAT,
            "model": self.learner.model.state_dict(),
            "optimisers": [optimiser.state_dict() for optimiser in self._optimisers],
            "tested_weights": self._tested_weights,
            "loss_sum": self._loss_sum,
            "random": {self._device.type: self._generator().get_rng_state()},
        }
        partial = self._path.with_name(f".{STATE}")
        with partial.open("wb") as file:
            torch.save(state, file)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(self._path)

    def _load(self) -> None:
        try:
            state = torch.load(self._path, map_location="cpu", weights_only=True)
        except Exception as error:  # torch.load has no error of its own.
            raise UserError(f"{self._path} is damaged. Copy it again, or use another folder to start anew.") from error
        if state.get("format") != FORMAT:
            raise UserError(f"{self._path} was not written by this llm-decay. Upgrade, or use another folder.")
        if changed := [name for name, value in self._identity["recipe"].items() if state["recipe"].get(name) != value]:
            raise UserError(
                f"{self._path} was trained with another `{changed[0]}`: {state['recipe'].get(changed[0])}. "
                "Restore that config, or use another folder."
            )
        if state["data"] != self._identity["data"]:
            raise UserError(f"{self._path} was trained on other examples. Use the version of NumPy that drew them.")
        self.learner.model.load_state_dict(state["model"])
        for optimiser, saved in zip(self._optimisers, state["optimisers"], strict=True):
            optimiser.load_state_dict(saved)
        self.step, self.tested, self.rows, self.stretches = (
            state[name] for name in ("step", "tested", "rows", "stretches")
        )
        self._tested_weights = state["tested_weights"]
        self._loss_sum.copy_(state["loss_sum"])
        if self._device.type in state["random"]:
            self._generator().set_rng_state(state["random"][self._device.type])
        print(f"Resuming after step {self.step}.")
