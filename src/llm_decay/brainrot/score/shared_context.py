"""lm-eval's model, changed to read a question once for all its choices."""

from collections import defaultdict
from typing import Any

import torch
from lm_eval.models.huggingface import HFLM
from torch.nn.utils.rnn import pad_sequence
from transformers.cache_utils import DynamicLayer, DynamicSlidingWindowLayer

from llm_decay.brainrot.score.prefix_tree import MODEL_TYPES, score_pairs

# Any token will do after a choice's end, since no earlier token sees it.
_PADDING = 0


class SharedContextLM(HFLM):
    def _loglikelihood_tokens(self, requests: list[Any], *arguments: Any, **options: Any) -> list[tuple[float, bool]]:
        """A GPU gains more from lm-eval's batches."""
        if self.device.type != "cpu" or not self._keeps_keys_and_values():
            return list(super()._loglikelihood_tokens(requests, *arguments, **options))
        if self.model.config.model_type in MODEL_TYPES and self._layers() == {DynamicLayer}:
            pairs = [(tuple(context), tuple(choice)) for _, context, choice in requests]
            return list(map(score_pairs(self.model, pairs).__getitem__, pairs))
        choices = defaultdict(list)
        for _, context, choice in requests:
            choices[tuple(context)].append(choice)
        scores = {context: iter(self._score(context, own)) for context, own in choices.items()}
        return [next(scores[tuple(context)]) for _, context, _ in requests]

    @torch.inference_mode()
    def _layers(self) -> set[type]:
        """The kinds of layer in the model's cache."""
        cache = getattr(self.model(torch.tensor([[_PADDING]]), use_cache=True), "cache", None)
        return {type(cache)} if cache is None else set(map(type, cache.layers))

    def _keeps_keys_and_values(self) -> bool:
        """A recurrent layer keeps a state instead."""
        return self._layers() <= {DynamicLayer, DynamicSlidingWindowLayer}

    @torch.inference_mode()
    def _score(self, context: tuple[int, ...], choices: list[list[int]]) -> list[tuple[float, bool]]:
        """Each choice's log-likelihood, and whether greedy decoding would give it."""
        read = self.model(torch.tensor([context]), use_cache=True, logits_to_keep=1)
        logits = read.logits[:, -1:].expand(len(choices), -1, -1)
        targets = pad_sequence(list(map(torch.tensor, choices)), batch_first=True, padding_value=_PADDING)
        if targets.shape[1] > 1:
            read.cache.batch_repeat_interleave(len(choices))
            later = self.model(targets[:, :-1], cache=read.cache).logits
            logits = torch.cat([logits, later], dim=1)
        chances = logits.float().log_softmax(-1).gather(-1, targets[..., None])[..., 0]
        is_greedy = logits.argmax(-1) == targets
        return [
            (float(chances[row, : len(choice)].sum()), bool(is_greedy[row, : len(choice)].all()))
            for row, choice in enumerate(choices)
        ]
