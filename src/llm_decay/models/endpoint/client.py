"""Sends requests through the official client, whose back-off honours Retry-After, and has each attempt counted."""

import os
import threading
from typing import Any
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import httpx2
import openai

from llm_decay.core.errors import UserError
from llm_decay.models.endpoint.addresses import is_this_machine
from llm_decay.models.endpoint.billing import charge_for, estimate
from llm_decay.models.endpoint.response import parse
from llm_decay.models.ledger import Charge, Ledger
from llm_decay.models.settings import RemoteModel
from llm_decay.models.usage import Usage

# No request reached the server.
_NEVER_SENT = (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.PoolTimeout, httpx2.ProxyError)


class AttemptWithheld(openai.OpenAIError):
    """The budget is spent. The client lets errors of its own kind through, and does not retry them."""


class _MeteredHttp(openai.DefaultHttpxClient):
    """The client retries out of its caller's sight, but each attempt passes through `send`."""

    def __init__(self, model: RemoteModel, is_direct: bool) -> None:
        # With a transport of its own, it ignores the proxy variables.
        direct = httpx2.HTTPTransport(limits=openai.DEFAULT_CONNECTION_LIMITS) if is_direct else None
        super().__init__(transport=direct)
        self._model = model
        self.usage: Usage | None = None
        self.call = threading.local()

    def send(self, request: httpx2.Request, **options: Any) -> httpx2.Response:
        if self.usage is None or (ledger := self.usage.ledger) is None:
            return super().send(request, **options)
        if spent := self.usage.budget_spent():
            raise AttemptWithheld(spent)
        return self._send_counted(ledger, request, options)

    def _send_counted(self, ledger: Ledger, request: httpx2.Request, options: dict[str, Any]) -> httpx2.Response:
        charge = estimate(self.call.body, self._model, ledger.largest)
        reserved = ledger.reserve(self.call.key, charge)
        try:
            response = super().send(request, **options)
            charge = charge_for(response.status_code, parse(response.read()), charge)
        except _NEVER_SENT:
            charge = Charge()
            raise
        finally:
            ledger.settle(self.call.key, charge, reserved)
        return response


class Client:
    def __init__(self, model: RemoteModel) -> None:
        address = model.base_url or _variable(model.base_url_env, model, "the endpoint's address")
        # Always given, or the client would send OPENAI_API_KEY to whatever address this is.
        self._key = _variable(model.api_key_env, model, "the API key") if model.api_key_env else "no-key-needed"
        self._path = "/chat/completions" if model.chat else "/completions"
        try:
            url = urlsplit(address)
            is_direct = is_this_machine(url.hostname or "")
            self._http = _MeteredHttp(model, is_direct)
            self._client = openai.OpenAI(
                base_url=address, api_key=self._key, timeout=model.timeout_seconds, http_client=self._http
            )
        except (ValueError, httpx2.InvalidURL) as error:
            # The error may quote a proxy's password.
            raise UserError(
                f"The address of '{model.name}', or a proxy variable (HTTP_PROXY, HTTPS_PROXY, ALL_PROXY, NO_PROXY), "
                "is not valid. A proxy's address starts with http://, https://, socks5:// or socks5h://."
            ) from error
        self.uses_proxy = bool(getproxies().keys() & {url.scheme, "all"}) and not (
            is_direct or proxy_bypass(url.netloc)
        )

    def count_in(self, usage: Usage) -> None:
        self._http.usage = usage

    def post(self, key: str, body: dict[str, Any], attempts: int) -> tuple[int, Any]:
        """The status and the body of the last attempt. Raises openai.APIConnectionError if that had no response."""
        self._http.call.key, self._http.call.body = key, body
        try:
            response = self._send(body, attempts - 1)
        except openai.APIStatusError as error:
            response = error.response
        return response.status_code, parse(response.content)

    def _send(self, body: dict[str, Any], retries: int) -> httpx2.Response:
        return self._client.post(self._path, body=body, cast_to=httpx2.Response, options={"max_retries": retries})

    def without_key(self, text: str) -> str:
        return text.replace(self._key, "<key>")


def _variable(name: str | None, model: RemoteModel, content: str) -> str:
    if not (value := os.environ.get(name or "", "").strip()):
        raise UserError(f"The model '{model.name}' needs {content} in the variable {name}. Set it and run again.")
    return value
