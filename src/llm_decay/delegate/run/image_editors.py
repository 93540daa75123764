"""The editors of images that run on this machine: three controls, and any diffusers pipeline."""

import inspect
import io
from collections import deque
from collections.abc import Callable
from functools import partial
from importlib import metadata
from pathlib import Path
from typing import Any

import diffusers
import torch
from diffusers.image_processor import VaeImageProcessor
from PIL import Image

from llm_decay.core.errors import UserError
from llm_decay.core.hashing import hash_files, hash_value
from llm_decay.delegate.image_settings import Editor
from llm_decay.delegate.run.image_requests import as_image, as_text, asked_in
from llm_decay.models.devices import choose_device, device_name
from llm_decay.models.interface import Reply, Request, Status
from llm_decay.models.settings import Prices

# From an image, an instruction and a seed to the new image, or to None if a safety checker withheld it.
Edit = Callable[[Image.Image, str, int], Image.Image | None]


def _through_jpeg(quality: int | None, image: Image.Image, instruction: str, seed: int) -> Image.Image:
    image.save(file := io.BytesIO(), "JPEG", quality=quality)
    return Image.open(file)


def _load(kind: Any, weights: Path | None, mark: str, **options: Any) -> Any:
    if weights is None or not (weights / mark).is_file():
        raise UserError(f"{weights} has no {mark}, so it is no {kind.__name__} of diffusers. Correct the source.")
    try:
        return kind.from_pretrained(weights, use_safetensors=True, local_files_only=True, **options)
    except (OSError, ValueError) as error:
        raise UserError(f"diffusers cannot load {weights}: {error}") from error


def _autoencoder(weights: Path | None, device: str) -> Edit:
    """In float32, from the mean of the latents, so that it loses as little as it can."""
    model = _load(diffusers.AutoencoderKL, weights, "config.json").to(device, memory_format=torch.channels_last)
    processor = VaeImageProcessor(do_resize=False)

    def edit(image: Image.Image, instruction: str, seed: int) -> Image.Image:
        decoded: Image.Image = processor.postprocess(model(processor.preprocess(image).to(device)).sample)[0]
        return decoded

    return edit


def _pipeline(weights: Path | None, device: str, options: dict[str, Any]) -> Edit:
    dtype = torch.float32 if device == "cpu" else torch.bfloat16
    pipeline = _load(diffusers.DiffusionPipeline, weights, "model_index.json", dtype=dtype).to(device)
    pipeline.set_progress_bar_config(disable=True)
    takes = inspect.signature(pipeline.__call__).parameters
    if unknown := [name for name in ("prompt", "image", *options) if name not in takes]:
        remedy = "Correct the editor's options" if unknown[0] in options else "Use a pipeline that edits images"
        raise UserError(f"{type(pipeline).__name__} takes no `{unknown[0]}`. {remedy}.")

    def edit(image: Image.Image, instruction: str, seed: int) -> Image.Image | None:
        made = pipeline(prompt=instruction, image=image, generator=torch.Generator().manual_seed(seed), **options)
        return None if any(getattr(made, "nsfw_content_detected", None) or ()) else made.images[0]

    return edit


class LocalEditor:
    """A back end that edits one image at a time."""

    samples_as_told, capacity = True, 1
    prices: Prices | None = None

    def __init__(self, editor: Editor, weights: Path | None) -> None:
        device = choose_device() if editor.source else "cpu"
        loaders: dict[str, Callable[[], Edit]] = {
            "nothing": lambda: lambda image, instruction, seed: image,
            "jpeg": lambda: partial(_through_jpeg, editor.quality),
            "autoencoder": lambda: _autoencoder(weights, device),
            "pipeline": lambda: _pipeline(weights, device, editor.options or {}),
        }
        self._edit = loaders[editor.kind]()
        self._waiting: deque[tuple[str, Request, int]] = deque()
        self.facts: dict[str, Any] = {"device": device_name(device)}
        self.identity: dict[str, Any] = editor.model_dump(exclude={"source"}) | {
            "weights": weights and hash_value(hash_files(weights)),
            "diffusers": metadata.version("diffusers"),
        }

    def submit(self, key: str, request: Request, seed: int) -> None:
        self._waiting.append((key, request, seed))

    def collect(self) -> list[tuple[str, Reply]]:
        key, request, seed = self._waiting.popleft()
        instruction, image = asked_in(request)
        with torch.inference_mode():
            made = self._edit(as_image(image), instruction, seed)
        return [(key, Reply(Status.OK, as_text(made)) if made else Reply(Status.REFUSED, detail="safety checker"))]
