"""What a competent user would write instead. Each gets one step's calls, and stops each reply at our length."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import ctranslate2
import torch
import transformers

from benchmarks.workload import SAMPLING, Call, Timing

Engine = Callable[[list[Call]], int]
_OPTIONS = {"do_sample": True, "temperature": SAMPLING.temperature, "top_p": SAMPLING.top_p, "top_k": 0}


def timed(engine: Engine, calls: list[Call]) -> Timing:
    """Step by step, since a chain's next prompt is its last reply. An engine returns the tokens that it wrote."""
    started = time.perf_counter()
    written = sum(
        engine([call for call in calls if call.step == step]) for step in sorted({call.step for call in calls})
    )
    timing = Timing(sum(call.reply_tokens for call in calls), time.perf_counter() - started)
    if written < timing.work:
        raise RuntimeError(f"The baseline wrote {written} tokens where {timing.work} were asked for.")
    return timing


def batches(model: Any, size: int, **options: Any) -> Engine:
    """`generate` on left-padded batches of prompts of similar length. With size 1, the plain loop."""

    def run(calls: list[Call]) -> int:
        ordered, written = sorted(calls, key=lambda call: len(call.prompt)), 0
        for batch in (ordered[start : start + size] for start in range(0, len(ordered), size)):
            width = len(batch[-1].prompt)
            ids = torch.tensor([[0] * (width - len(call.prompt)) + call.prompt for call in batch])
            mask = torch.arange(width) >= torch.tensor([[width - len(call.prompt)] for call in batch])
            # A row that has ended stays in its batch and costs the same, so only the longest reply matters.
            longest = max(call.reply_tokens for call in batch)
            limits = {"max_new_tokens": longest, "eos_token_id": None, "pad_token_id": 0}
            written += model.generate(ids, attention_mask=mask.long(), **limits, **_OPTIONS, **options)[
                :, width:
            ].numel()
        return written

    return run


def continuous_batching(model: Any) -> Engine:
    """transformers' own, which also reuses shared prefixes. Its default cache would take 15 GB."""
    generation = transformers.GenerationConfig(max_new_tokens=SAMPLING.max_new_tokens, eos_token_id=-1, **_OPTIONS)
    paging = transformers.ContinuousBatchingConfig(page_size=32, num_blocks=1024, max_batch_tokens=512)

    def run(calls: list[Call]) -> int:
        with model.continuous_batching_context_manager(generation, continuous_batching_config=paging) as manager:
            for call in calls:
                manager.add_request(call.prompt, max_new_tokens=call.reply_tokens, eos_token_id=-1)
            return sum(len(manager.get_result(timeout=600).generated_tokens) for _ in calls)

    return run


def int8_ctranslate2(weights: Path, scratch: Path, tokenizer: Any) -> Callable[[int], Engine]:
    """Gives an engine for each batch size. It drops a reply from its batch as soon as that ends."""
    converted = ctranslate2.converters.TransformersConverter(str(weights)).convert(
        str(scratch / "ct2"), quantization="int8"
    )
    generator = ctranslate2.Generator(
        converted, device="cpu", compute_type="int8", intra_threads=torch.get_num_threads()
    )

    def engine(size: int) -> Engine:
        def run(calls: list[Call]) -> int:
            ordered, written = sorted(calls, key=lambda call: len(call.prompt)), 0
            for batch in (ordered[start : start + size] for start in range(0, len(ordered), size)):
                written += _generate(generator, tokenizer, batch)
            return written

        return run

    return engine


def _generate(generator: Any, tokenizer: Any, batch: list[Call]) -> int:
    written = [0] * len(batch)

    def has_ended(token: Any) -> bool:
        written[token.batch_id] += 1
        return bool(written[token.batch_id] >= batch[token.batch_id].reply_tokens)

    generator.generate_batch(
        [tokenizer.convert_ids_to_tokens(call.prompt) for call in batch],
        max_length=len(batch[-1].prompt) + 2 * (SAMPLING.max_new_tokens or 0),
        end_token=[],
        include_prompt_in_result=False,
        sampling_temperature=SAMPLING.temperature,
        sampling_topp=SAMPLING.top_p,
        sampling_topk=0,
        callback=has_ended,
    )
    return sum(written)
