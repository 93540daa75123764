"""Loads a model that embeds sentences."""

from pathlib import Path
from typing import Any

from sentence_transformers import SentenceTransformer

from llm_decay.core.errors import UserError
from llm_decay.models.pretrained import check_vocabulary, explained, load_checked
from llm_decay.models.weight_files import AGAIN, check_tensors, check_tokenizer_files


def load_embedder(folder: Path, device: str) -> Any:
    # Early versions of sentence-transformers saved the transformer in a folder of its own.
    inner = next(folder.glob("0_Transformer"), folder)
    check_tokenizer_files(inner)
    for file in sorted(folder.rglob("model*.safetensors")):
        check_tensors(file)
    if not (folder / "modules.json").exists() and any(folder.glob("*_Pooling")):
        # sentence-transformers would put mean pooling in the place of the model's own last layers.
        raise UserError(f"{folder / 'modules.json'} is missing. {AGAIN}")
    # It does not report what failed to load, so its transformer is loaded once more, for that report.
    with explained(folder):
        options = {"ignore_mismatched_sizes": True}
        embedder = SentenceTransformer(str(folder), device=device, local_files_only=True, model_kwargs=options)
    if (encoder := embedder.transformers_model) is not None:
        load_checked(type(encoder), inner, unused=("pooler.",))
        check_vocabulary(embedder.tokenizer, inner)
    return embedder
