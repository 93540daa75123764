"""Images as requests and replies, so that they are saved, budgeted and resumed as texts are."""

import base64
import io

from PIL import Image

from llm_decay.models.interface import Request
from llm_decay.models.settings import Sampling


def as_text(image: Image.Image) -> str:
    """A PNG in base64."""
    image.convert("RGB").save(file := io.BytesIO(), "PNG")
    return base64.b64encode(file.getvalue()).decode()


def as_image(text: str) -> Image.Image:
    return Image.open(io.BytesIO(base64.b64decode(text)), formats=["PNG", "JPEG", "WEBP"]).convert("RGB")


def edit_request(instruction: str, image: str) -> Request:
    message = {"role": "user", "content": instruction, "image": image}
    return Request([message], Sampling(temperature=0, max_new_tokens=None))


def asked_in(request: Request) -> tuple[str, str]:
    """The instruction and the image."""
    return request.messages[0]["content"], request.messages[0]["image"]
