"""A transformers model on this machine, base or chat, on a CPU or on GPUs."""

from collections import defaultdict, deque
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

import torch

from llm_decay.core.errors import UserError
from llm_decay.core.hashing import hash_text
from llm_decay.core.recipes import engine_version
from llm_decay.models.cpu_weights import arrange_weights
from llm_decay.models.decoders import Sequence
from llm_decay.models.devices import choose_device, device_name
from llm_decay.models.interface import PROMPT_TOO_LONG, Reply, Request, Status, status_of
from llm_decay.models.loading import context_length, fingerprint, load_model, load_tokenizer, weight_facts
from llm_decay.models.prompts import Prompter
from llm_decay.models.reasoning import Parts
from llm_decay.models.sampling import draw
from llm_decay.models.settings import LocalModel, Prices
from llm_decay.models.slot_decoder import best_decoder

_CPU_CACHE_MB = 1200


@dataclass
class _Writing:
    key: str
    request: Request
    prompt: str
    prompt_tokens: int
    stream: Random


class LocalBackend:
    """`weights` is a folder or a hub id."""

    samples_as_told = True

    def __init__(self, settings: LocalModel, weights: Path | str) -> None:
        device = choose_device()
        self.prompter = Prompter(load_tokenizer(weights), settings.chat)
        self.model = model = load_model(weights, device, settings.dtype)
        dtype = str(model.dtype).removeprefix("torch.")
        products = arrange_weights(model) if device == "cpu" else f"torch, {dtype}"
        self._context = context_length(model)
        ends = model.generation_config.eos_token_id
        self._end_tokens = self.prompter.end_tokens(ends if isinstance(ends, list) else [ends])
        with torch.inference_mode():
            self._decoder = best_decoder(model, settings.slots, _cache_bytes(settings, device), dtype != "float32")
        self._queue: deque[Sequence] = deque()
        self._writing: dict[Sequence, _Writing] = {}
        self._rejected: list[tuple[str, Reply]] = []

        self.identity: dict[str, Any] = {
            "weights": fingerprint(weights),
            "chat": self.prompter.chat,
            "dtype": dtype,
            "engine": engine_version(),
        }
        self.facts: dict[str, Any] = {
            **self.identity,
            **weight_facts(weights),
            "device": device_name(device),
            "decoder": self._decoder.name,
            "matrix_products": products,
        }
        self.prices: Prices | None = Prices(prompt=0, reply=0)
        self.capacity = settings.slots

    def submit(self, key: str, request: Request, seed: int) -> None:
        prompt = self.prompter.render(request.messages, request.tools)
        ids = self.prompter.encode(prompt)
        if len(ids) >= self._context:
            self._rejected.append((key, Reply(Status.FAILED, detail=PROMPT_TOO_LONG, prompt_sha256=hash_text(prompt))))
            return
        if (highest := max(ids, default=0)) >= self.model.get_input_embeddings().num_embeddings:
            raise UserError(
                f"The model has no embedding for its tokenizer's {self.prompter.tokenizer.decode([highest])!r}. "
                "Save it with the tokenizer that it was trained with."
            )
        sequence = Sequence(ids, min(self._context, len(ids) + (request.sampling.max_new_tokens or self._context)))
        self._writing[sequence] = _Writing(key, request, prompt, len(ids), Random(seed))
        self._queue.append(sequence)

    @torch.inference_mode()
    def collect(self) -> list[tuple[str, Reply]]:
        finished, self._rejected = self._rejected, []
        if not self._writing:
            return finished
        while self._queue and self._decoder.admit(self._queue[0]):
            self._queue.popleft()
        sequences, logits = self._decoder.step()
        alike: dict[tuple[float, float, int], list[int]] = defaultdict(list)
        for row, sequence in enumerate(sequences):
            sampling = self._writing[sequence].request.sampling
            alike[sampling.temperature, sampling.top_p, sampling.top_k].append(row)
        for rows in alike.values():
            sampling = self._writing[sequences[rows[0]]].request.sampling
            streams = [self._writing[sequences[row]].stream for row in rows]
            tokens = draw(logits if len(alike) == 1 else logits[rows], sampling, streams)
            for row, token in zip(rows, tokens, strict=True):
                sequences[row].tokens.append(token)
                if token in self._end_tokens or len(sequences[row].tokens) == sequences[row].limit:
                    finished.append(self._finish(sequences[row]))
        return finished

    def _finish(self, sequence: Sequence) -> tuple[str, Reply]:
        self._decoder.release(sequence)
        writing = self._writing.pop(sequence)
        ids = sequence.tokens[writing.prompt_tokens :]
        ran_out = ids[-1] not in self._end_tokens
        text, calls, reasoning = self.prompter.read(ids if ran_out else ids[:-1], writing.prompt, writing.request.tools)
        detail = "length" if ran_out else "stop"
        status = status_of(text, calls, ran_out or (not calls and Parts(text, reasoning).is_all_reasoning))
        return writing.key, Reply(
            status, text, calls, writing.prompt_tokens, len(ids), detail, hash_text(writing.prompt), reasoning
        )


def _cache_bytes(settings: LocalModel, device: str) -> int:
    if settings.cache_mb or device == "cpu":
        return (settings.cache_mb or _CPU_CACHE_MB) * 2**20
    return sum(torch.cuda.mem_get_info(index)[0] for index in range(torch.cuda.device_count())) // 2
