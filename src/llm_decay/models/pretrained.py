"""`from_pretrained` that never leaves a random weight, and never runs code that comes with a model."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
import transformers

from llm_decay.core.errors import UserError
from llm_decay.models.weight_files import check_tokenizer_files, checked_weights, no_vocabulary

transformers.logging.disable_progress_bar()


@contextmanager
def explained(weights: Path | str, what: str = "a model") -> Iterator[None]:
    try:
        yield
    except (UserError, MemoryError, torch.OutOfMemoryError):
        raise
    except Exception as error:  # Each reader below transformers has errors of its own, and some raise Exception itself.
        reason = " ".join(line.strip() for line in str(error).strip().splitlines()[:2]) or type(error).__name__
        raise UserError(
            f"Cannot load {what} from {weights}: {reason}\n"
            "Give a hub id, a GGUF file, or a folder with config.json, the weights and the tokenizer's files."
        ) from error


def load_checked(kind: Any, weights: Path | str, unused: tuple[str, ...] = (), **options: Any) -> Any:
    """`unused` has the starts of the names of tensors that the caller never computes with."""
    folder = Path(weights)
    if gguf := options.get("gguf_file"):
        named, remedy = str((folder / gguf).resolve()), "Download or convert it again."
    else:
        files = checked_weights(folder) if folder.is_dir() else []
        named = str(files[0]) if len(files) == 1 else f"The checkpoint in {weights}"
        remedy = "Put the weights beside the config.json that was saved with them, or save the model again."
    with explained(weights):
        model, report = kind.from_pretrained(
            weights, trust_remote_code=False, output_loading_info=True, ignore_mismatched_sizes=True, **options
        )
    if mismatched := sorted(report["mismatched_keys"]):
        name, found, expected = mismatched[0]
        raise UserError(f"{named} has {name} of shape {list(found)}, and its config needs {list(expected)}. {remedy}")
    if missing := sorted(name for name in report["missing_keys"] if not name.startswith(unused)):
        if renamed := sorted(name for name in report["unexpected_keys"] if name.endswith(missing[0])):
            remedy = (
                f"It has {renamed[0]}, so it was saved from inside a wrapper such as torch.compile. "
                "Unwrap the model, and save it again."
            )
        raise UserError(f"{named} lacks {some_of(missing)}, which would stay random. {remedy}")
    if dropped := _of_the_layers(model, report["unexpected_keys"]):
        raise UserError(f"{named} has {some_of(dropped)}, for which its config has no place. {remedy}")
    return model


def load_checked_tokenizer(kind: Any, weights: Path | str, **options: Any) -> Any:
    check_tokenizer_files(Path(weights))
    with explained(weights, "a language model's tokenizer"):
        tokenizer = kind.from_pretrained(weights, trust_remote_code=False, **options)
    check_vocabulary(tokenizer, weights)
    return tokenizer


def check_vocabulary(tokenizer: Any, weights: Path | str) -> None:
    """Without its files, transformers builds a tokenizer that knows only its special tokens."""
    if len(tokenizer) <= len(tokenizer.added_tokens_decoder) + 1:
        raise no_vocabulary(weights)


def some_of(names: list[str]) -> str:
    return names[0] + (f" and {len(names) - 1:,} more tensors" if names[1:] else "")


def _of_the_layers(model: Any, unexpected: Iterable[str]) -> list[str]:
    """Those that the layers were trained with. Other heads, image encoders and old buffers are rightly left out."""
    modules = dict(model.named_modules())
    stacks = tuple(f"{name}." for name, module in modules.items() if isinstance(module, torch.nn.ModuleList))
    # Layers that predict later tokens follow the last one, and serve only speculative decoding.
    has_draft_layers = getattr(model.config, "num_nextn_predict_layers", 0) or getattr(
        model.config, "num_mtp_layers", 0
    )
    return sorted(
        name
        for name in unexpected
        if isinstance(modules.get(name.rpartition(".")[0]), torch.nn.Linear)
        or (name.startswith(stacks) and name.endswith(".weight") and not has_draft_layers)
    )
