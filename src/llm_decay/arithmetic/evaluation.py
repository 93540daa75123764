"""Error and loss per digit."""

from typing import Any

import numpy as np
import torch
from torch.nn.functional import cross_entropy

from llm_decay.arithmetic.addition import ANSWER, PAD, Encoded, digits, place_positions, read_answers
from llm_decay.arithmetic.settings import PLACES, Run
from llm_decay.arithmetic.transformer import Transformer
from llm_decay.seeds import derive_seed

_ROWS_AT_ONCE = 1000


@torch.no_grad()
def evaluate(model: Transformer, sums: Encoded, run: Run, step: int) -> list[dict[str, Any]]:
    """A row per place. `errors` is free-running, as in the paper; `loss` is teacher-forced, and far less noisy."""
    model.eval()
    device = model.tokens.weight.device
    tokens, answer_at = (
        torch.from_numpy(sums.tokens).to(device).long(),
        torch.from_numpy(sums.answer_at).to(device),
    )
    generator = torch.Generator(device).manual_seed(derive_seed(run.seed, "evaluation", step))
    written, losses = [], []
    for rows, starts in zip(tokens.split(_ROWS_AT_ONCE), answer_at.split(_ROWS_AT_ONCE), strict=True):
        written.append(_write_answers(model, rows, starts, run.evaluation.temperature, generator))
        losses.append(cross_entropy(model(rows[:, :-1]).float().transpose(1, 2), rows[:, 1:], reduction="none"))
    model.train()

    wrong = digits(read_answers(torch.cat(written).cpu().numpy(), run.format)) != digits(sums.totals)
    at = place_positions(sums, run.format)
    loss = np.take_along_axis(torch.cat(losses).cpu().numpy(), np.maximum(at - 1, 0), axis=1)
    return [
        {
            "format": run.format,
            "seed": run.seed,
            "step": step,
            "place": place,
            "errors": int(wrong[:, column].sum()),
            "examples": len(wrong),
            "loss": float(loss[at[:, column] >= 0, column].mean()),
        }
        for column, place in enumerate(PLACES)
    ]


def _write_answers(
    model: Transformer,
    rows: torch.Tensor,
    starts: torch.Tensor,
    temperature: float,
    generator: torch.Generator,
) -> torch.Tensor:
    rows = rows.masked_fill(torch.arange(rows.shape[1], device=rows.device) >= starts[:, None], PAD)
    each = torch.arange(len(rows), device=rows.device)
    for offset in range(ANSWER):
        logits = model(rows[:, :-1])[each, starts + offset - 1].float()
        if temperature:
            rows[each, starts + offset] = (logits / temperature).softmax(-1).multinomial(1, generator=generator)[:, 0]
        else:
            rows[each, starts + offset] = logits.argmax(-1)
    return rows.gather(1, starts[:, None] + torch.arange(ANSWER, device=rows.device))
