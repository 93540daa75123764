"""Merges a LoRA adapter onto its base."""

from pathlib import Path
from typing import Any

from llm_decay.core.adapters import ADAPTER_CONFIG, SET_BASE
from llm_decay.core.errors import UserError
from llm_decay.models.pretrained import explained, some_of
from llm_decay.models.weight_files import checked_weights


def is_for_multimodal(adapter: Path) -> bool:
    """An adapter may have been trained on a whole multimodal model, or on its text side alone."""
    import peft  # It takes seconds to import.

    (file,) = checked_weights(adapter)
    with explained(file, "an adapter"):
        return any("language_model." in name for name in peft.load_peft_weights(str(adapter), "cpu"))


def merge_adapter(model: Any, adapter: Path) -> Any:
    """A plain model, all of whose weights can be trained. peft alone only warns of tensors that do not fit."""
    import peft

    (file,) = checked_weights(adapter)
    with explained(adapter / ADAPTER_CONFIG, "an adapter"):
        config = peft.PeftConfig.from_pretrained(str(adapter))
    if config.peft_type != peft.PeftType.LORA:
        raise UserError(f"{adapter} is no LoRA adapter. Merge it with peft's merge_and_unload, and save that model.")

    def mismatch(reason: str) -> UserError:
        return UserError(f"{file} does not fit {config.base_model_name_or_path}: {reason}\n{SET_BASE}")

    try:
        wrapped = peft.PeftModel(model, config)
        report = wrapped.load_adapter(str(adapter), "default", torch_device="cpu")
    except (ValueError, RuntimeError, KeyError) as error:
        raise mismatch(" ".join(line.strip() for line in str(error).splitlines()[:2])) from error
    if report.missing_keys:
        raise mismatch(f"it lacks {some_of(sorted(report.missing_keys))}.")
    if report.unexpected_keys:
        raise mismatch(f"that model has no place for {some_of(sorted(report.unexpected_keys))}.")
    with explained(file, "an adapter"):
        return wrapped.merge_and_unload(safe_merge=True).requires_grad_()
