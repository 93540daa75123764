"""Checks hosted models by GET /models, which no provider bills. What a server says of a fault may quote the key."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import UTC, datetime
from difflib import get_close_matches
from typing import Any

import httpx
from pydantic import BaseModel, ValidationError

from llm_decay.core.findings import Finding, Level
from llm_decay.models.endpoint.addresses import is_this_machine
from llm_decay.models.settings import RemoteModel
from llm_decay.workflow.config import Config

_SECONDS = 20


class _Listed(BaseModel):
    id: str
    aliases: list[str] | None = None
    # OpenAI's, as YYYY-MM-DD.
    shutdown_date: str | None = None


class _Listing(BaseModel):
    data: list[_Listed]
    has_more: bool | None = None


class _NoListingError(Exception):
    def __init__(self, level: Level, text: str) -> None:
        self.level, self.text = level, text


@dataclass(frozen=True)
class _Endpoint:
    base_url: str | None
    base_url_env: str | None
    api_key_env: str | None

    @property
    def shown(self) -> str:
        """An address in a variable may hold a password."""
        return self.base_url or f"the address in {self.base_url_env}"


def check_endpoints(names: list[str], config: Config, offline: bool) -> list[Finding]:
    served: dict[_Endpoint, dict[str, str]] = defaultdict(dict)
    for name in names:
        model = RemoteModel.model_validate(config.models[name])
        served[_Endpoint(model.base_url, model.base_url_env, model.api_key_env)][name] = model.name
    with ThreadPoolExecutor(8) as pool:
        found = pool.map(lambda endpoint: list(_check(endpoint, served[endpoint], offline)), served)
    return [finding for findings in found for finding in findings]


def _check(endpoint: _Endpoint, models: dict[str, str], offline: bool) -> Iterator[Finding]:
    try:
        address, key = _address_and_key(endpoint)
        if offline:
            raise _NoListingError(Level.UNCHECKED, "With --offline, no endpoint is asked about its keys or models.")
        listing = _listing(endpoint, _get(endpoint, address, key))
        is_public = bool(key) and _get(endpoint, address, "").is_success
    except _NoListingError as fault:
        yield from (Finding(fault.level, name, fault.text) for name in models)
        return
    if is_public:
        yield Finding(Level.UNCHECKED, str(endpoint.api_key_env), f"Anyone may list the models at {endpoint.shown}.")
    for name, asked in models.items():
        yield _finding(name, asked, listing, endpoint)


def _address_and_key(endpoint: _Endpoint) -> tuple[httpx.URL, str]:
    held = {"the endpoint's address": endpoint.base_url_env, "your API key": endpoint.api_key_env}
    values = {variable: os.environ.get(variable, "").strip() for variable in held.values() if variable}
    if unset := [f"{variable} to {what}" for what, variable in held.items() if variable and not values[variable]]:
        raise _NoListingError(Level.STOP, f"Set the variable {', and '.join(unset)}.")
    key = values.get(endpoint.api_key_env or "", "")
    if not (key.isascii() and key.isprintable()):
        raise _NoListingError(Level.STOP, f"{endpoint.api_key_env} holds a character that no key has. Set it again.")
    try:
        address = httpx.URL((endpoint.base_url or values[str(endpoint.base_url_env)]).rstrip("/") + "/models")
    except httpx.InvalidURL:
        address = httpx.URL()
    if address.scheme not in ("http", "https") or not address.host:
        raise _NoListingError(Level.STOP, f"Correct {endpoint.shown}: it must be like https://host/v1.")
    return address, key


def request_for(address: httpx.URL, key: str) -> httpx.Request:
    if address.host == "api.anthropic.com":
        # Its list is part of its own API, and comes in pages.
        headers = {"anthropic-version": "2023-06-01"} | ({"x-api-key": key} if key else {})
        return httpx.Request("GET", address, params={"limit": 1000}, headers=headers)
    return httpx.Request("GET", address, headers={"Authorization": f"Bearer {key}"} if key else {})


def _get(endpoint: _Endpoint, address: httpx.URL, key: str) -> httpx.Response:
    """No redirect is followed, so the key goes to this address alone."""
    try:
        with httpx.Client(timeout=_SECONDS, trust_env=not is_this_machine(address.host)) as client:
            return client.send(request_for(address, key))
    except ImportError as error:
        raise _NoListingError(Level.UNCHECKED, "This environment cannot use a SOCKS proxy.") from error
    except httpx.HTTPError as error:
        text = f"No answer from {endpoint.shown} ({type(error).__name__}). Check the address, server and network."
        raise _NoListingError(Level.STOP, text) from error


def _listing(endpoint: _Endpoint, response: httpx.Response) -> _Listing:
    code = response.status_code
    # Google and xAI answer a wrong key with 400. A key that may call models and not list them gets 403.
    if code == 401 or (code == 400 and re.search(r"api[ _]key", response.text, re.IGNORECASE)):
        variable = endpoint.api_key_env or "a variable, and name that under the model's api_key_env"
        raise _NoListingError(Level.STOP, f"HTTP {code} from {endpoint.shown}. Put a valid key in {variable}.")
    try:
        body: Any = response.raise_for_status().json()
        return _Listing.model_validate({"data": body} if isinstance(body, list) else body)
    except (httpx.HTTPStatusError, ValidationError, ValueError) as error:
        text = f"No list of models came from {endpoint.shown} (HTTP {code}). Check the address and the key's rights."
        raise _NoListingError(Level.UNCHECKED, text) from error


def _finding(name: str, asked: str, listing: _Listing, endpoint: _Endpoint) -> Finding:
    # Google lists models/NAME, and Ollama NAME:latest.
    listed = {
        spelling: entry
        for entry in listing.data
        for known in [entry.id, *(entry.aliases or [])]
        for spelling in (known, known.removeprefix("models/").removesuffix(":latest"))
    }
    if asked not in listed and listing.has_more:
        return Finding(Level.UNCHECKED, name, f"Only part of the list of models came from {endpoint.shown}.")
    if asked not in listed:
        near = get_close_matches(asked, list(listed), 3, 0) if len(listed) <= 3 else get_close_matches(asked, listed)
        hint = f" It has {', '.join(near)}." if near else ""
        text = f"'{asked}' is not listed at {endpoint.shown}.{hint} Correct models.{name}.name, or use another model."
        return Finding(Level.STOP, name, text)
    if last_day := listed[asked].shutdown_date:
        if last_day <= datetime.now(UTC).date().isoformat():
            return Finding(Level.STOP, name, f"Shut down on {last_day}, says the provider. Use another model.")
        return Finding(Level.WARNING, name, f"The provider will shut it down on {last_day}. Finish before then.")
    return Finding(Level.FINE, name, f"Listed at {endpoint.shown}.")
