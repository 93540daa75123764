"""An editor of images behind OpenAI's route /images/edits."""

import base64
from dataclasses import replace
from typing import Any

import httpx2

from llm_decay.delegate.run.image_requests import as_image, as_text, asked_in
from llm_decay.models.endpoint.client import Client
from llm_decay.models.endpoint.response import at, reported_tokens
from llm_decay.models.interface import CallRejected, Reply, Request, Status
from llm_decay.models.remote import RemoteBackend


class _FormClient(Client):
    def _send(self, body: dict[str, Any], retries: int) -> httpx2.Response:
        return self._client.post(
            "/images/edits",
            body={name: value for name, value in body.items() if name != "image"},
            files=[("image", ("image.png", base64.b64decode(body["image"]), "image/png"))],
            cast_to=httpx2.Response,
            options={"max_retries": retries, "headers": {"Content-Type": "multipart/form-data"}},
        )


class RemoteEditor(RemoteBackend):
    """The route takes no seed and no temperature."""

    client_type = _FormClient

    def _call(self, key: str, request: Request, seed: int) -> Reply:
        instruction, image = asked_in(request)
        sent = {"model": self._model.name, "prompt": instruction, "image": image}
        body, error = self._post(key, self._model.extra_body | sent)
        if error:
            reply = Reply(Status.REFUSED, detail="content_filter") if error.is_filtered else self._fault(key, error)
        else:
            reply = self._read(key, body)
        prompt_tokens, reply_tokens = reported_tokens(body)
        return replace(reply, prompt_tokens=prompt_tokens, reply_tokens=reply_tokens)

    def _read(self, key: str, body: Any) -> Reply:
        if not (image := at(body, "data", 0, "b64_json")) and at(body, "data", 0, "url"):
            raise CallRejected(
                key,
                f"'{self._model.name}' answered with a link, and no link is followed. "
                "Give the model `extra_body: {response_format: b64_json}`.",
            )
        try:
            reply = Reply(Status.OK, as_text(as_image(image)))
        except (OSError, TypeError, ValueError):
            return Reply(Status.FAILED, detail="the response held no image")
        self._answered = True
        self._check_name(key, at(body, "model"))
        return reply
