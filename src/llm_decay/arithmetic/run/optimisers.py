"""The paper's AdamW and schedule, and Muon."""

import math
from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor, nn

from llm_decay.arithmetic.run.hyperparameters import Optimisation

_MOMENTUM = 0.95
_NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)


def rate_share(step: int, plan: Optimisation) -> float:
    """The share of the peak rate at a step. Steps count from 1."""
    if step <= plan.warmup_steps:
        return step / plan.warmup_steps
    done = (step - plan.warmup_steps) / (plan.steps - plan.warmup_steps)
    return 1.0 if plan.schedule == "constant" else 0.1 + 0.9 * (1 + math.cos(math.pi * done)) / 2


def optimisers_for(model: nn.Module, plan: Optimisation) -> list[torch.optim.Optimizer]:
    """Only linear layers decay. Each group keeps its peak rate as `peak`."""
    linear = {name: layer.weight for name, layer in model.named_modules() if isinstance(layer, nn.Linear)}
    for_muon = [weight for name, weight in linear.items() if plan.optimiser == "muon" and name.startswith("blocks.")]
    rest = [weight for weight in model.parameters() if weight not in set(for_muon)]
    groups = [
        {"params": weights, "weight_decay": plan.weight_decay * decays, "peak": plan.learning_rate}
        for decays in (True, False)
        if (weights := [weight for weight in rest if (weight in set(linear.values())) == decays])
    ]
    adamw = torch.optim.AdamW(groups, betas=plan.betas, fused=True)
    return [adamw, Muon(for_muon, plan.muon_rate, plan.weight_decay)] if for_muon else [adamw]


class Muon(torch.optim.Optimizer):
    """Nesterov momentum, made nearly orthogonal. torch's own does that in bfloat16, which many CPUs only emulate."""

    def __init__(self, weights: Iterable[Tensor], rate: float, weight_decay: float) -> None:
        super().__init__(weights, {"lr": rate, "peak": rate, "weight_decay": weight_decay})

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        (group,) = self.param_groups
        for weight in group["params"]:
            momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight))
            momentum.lerp_(weight.grad, 1 - _MOMENTUM)
            update = _orthogonal(weight.grad.lerp(momentum, _MOMENTUM))
            weight.mul_(1 - group["lr"] * group["weight_decay"])
            weight.sub_(update, alpha=group["lr"] * math.sqrt(max(1, weight.shape[0] / weight.shape[1])))


def _orthogonal(matrix: Tensor) -> Tensor:
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    a, b, c = _NEWTON_SCHULZ
    matrix = matrix / matrix.norm().clamp(min=1e-7)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(gram, gram, gram, beta=b, alpha=c), matrix, beta=a)
    return matrix
