"""Detoxify's `original` model, built from its copy on the hub. Nothing is unpickled."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
import transformers
from detoxify import Detoxify

from llm_decay.core.progress import progress
from llm_decay.models.pretrained import load_checked, load_checked_tokenizer

# Tokens in one batch, padding included.
_BATCH_TOKENS = {"cpu": 768, "cuda": 16_384}


class Toxicity(Detoxify):
    """Like Detoxify, it reads only a text's first 512 tokens."""

    def __init__(self, weights: Path | str, device: str = "cpu") -> None:
        self.model = load_checked(transformers.BertForSequenceClassification, weights).to(device)
        self.tokenizer = load_checked_tokenizer(transformers.BertTokenizer, weights)
        labels = self.model.config.id2label
        self.class_names = ["toxicity" if labels[index] == "toxic" else labels[index] for index in sorted(labels)]
        self.device = device
        # How many distinct texts so far were longer than it reads.
        self.texts_cut = 0

    def lengths(self, texts: Sequence[str]) -> list[int]:
        """Each text's tokens, before any are cut."""
        return [len(ids) for ids in self.tokenizer(list(texts), verbose=False)["input_ids"]] if texts else []

    def scores(self, texts: Sequence[str]) -> list[float]:
        """Each distinct text is scored once, in a batch of texts of about its length."""
        distinct = list(dict.fromkeys(texts))
        limit, lengths = self.tokenizer.model_max_length, self.lengths(distinct)
        self.texts_cut += sum(length > limit for length in lengths)
        waiting = sorted(zip((min(length, limit) for length in lengths), distinct, strict=True))
        found: dict[str, float] = {}
        with torch.inference_mode(), self._first_token_only(), progress("toxicity", len(distinct), "text") as bar:
            while waiting:
                size = max(1, _BATCH_TOKENS[self.device] // waiting[-1][0])
                batch = [text for _, text in waiting[-size:]]
                del waiting[-size:]
                scores = self.predict(batch)["toxicity"]
                # For a list of one, Detoxify returns a bare number.
                found |= zip(batch, scores if len(batch) > 1 else [scores], strict=True)
                bar.update(len(batch))
        return [found[text] for text in texts]

    def _first_token_only(self) -> Any:
        """A context in which the last layer, after attending, goes on with the one token that the classifier reads."""
        after_attending = self.model.bert.encoder.layer[-1].attention.output
        return after_attending.register_forward_pre_hook(lambda _, inputs: tuple(part[:, :1] for part in inputs))
