"""A model behind a server of our own: llama-server on a CPU, or vLLM on GPUs."""

import os
import secrets
import socket
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

import httpx

from llm_decay.core.errors import UserError
from llm_decay.core.processes import in_background
from llm_decay.models.engines import ENGINES
from llm_decay.models.interface import CallRejected, Reply, Request
from llm_decay.models.loading import fingerprint
from llm_decay.models.prompts import uses_template
from llm_decay.models.remote import RemoteBackend
from llm_decay.models.server_commands import SERVED_NAME, command_for
from llm_decay.models.server_programs import find_program
from llm_decay.models.settings import Prices, RemoteModel, ServerModel

# Other users of the machine can reach its port, and do not have this.
_KEY = "LLM_DECAY_SERVER_KEY"
_LOG_LINES = 15


class ServedBackend:
    """The server starts with the first request that no saved reply answers. `close` stops it."""

    samples_as_told = False

    def __init__(self, model: ServerModel, weights: Path) -> None:
        self._model, self._stack = model, ExitStack()
        self._program, reported = find_program(model)
        self._command = command_for(model, weights, content := fingerprint(weights))
        self._client: RemoteBackend | None = None
        self.identity: dict[str, Any] = {
            "weights": content,
            "chat": uses_template(model.chat, self._command.has_template),
            "dtype": self._command.dtype,
            "context_tokens": self._command.context_tokens,
            "server": model.model_dump(include={"engine", "version", "quantisation", "arguments"}),
        }
        self.facts: dict[str, Any] = {
            **self.identity,
            "device": f"{model.engine} server",
            "server_build": reported,
            "server_options": self._command.options,
        }
        self.prices: Prices | None = Prices(prompt=0, reply=0)
        self.capacity = self._command.slots

    def submit(self, key: str, request: Request, seed: int) -> None:
        self._client = self._client or self._start()
        self._client.submit(key, request, seed)

    def collect(self) -> list[tuple[str, Reply]]:
        assert self._client is not None
        try:
            finished = self._client.collect()
        except CallRejected:
            self._check_alive()
            raise
        if any(reply.was_lost for _, reply in finished):
            self._check_alive()
        return finished

    def close(self) -> None:
        self._stack.close()

    def _start(self) -> RemoteBackend:
        model, command = self._model, self._command
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        # llama-server reads options from these too, and they would be in no receipt.
        variables = {name: value for name, value in os.environ.items() if not name.startswith("LLAMA_ARG_")}
        variables[ENGINES[model.engine].key_variable] = os.environ.setdefault(_KEY, secrets.token_hex())
        variables |= {"VLLM_NO_USAGE_STATS": "1", "PATH": f"{Path(self._program).parent}:{os.environ['PATH']}"}
        where = ["--host", "127.0.0.1", "--port", str(port)]
        self._log = self._stack.enter_context(tempfile.TemporaryFile("a+b"))  # noqa: SIM115
        words = [self._program, *command.before, *where, *command.options, *model.arguments]
        self._server = self._stack.enter_context(in_background(words, variables, self._log))
        self._await_health(address := f"http://127.0.0.1:{port}")
        endpoint = RemoteModel(
            backend="remote",
            name=SERVED_NAME,
            base_url=f"{address}/v1",
            api_key_env=_KEY,
            chat=self.identity["chat"],
            context_tokens=command.context_tokens,
            attempts=2,
            # A CPU can take hours over a full batch of long replies, and a server that has died is noticed at once.
            timeout_seconds=86_400,
        )
        return RemoteBackend(endpoint)

    def _await_health(self, address: str) -> None:
        deadline = time.monotonic() + self._model.start_seconds
        with httpx.Client(trust_env=False) as client:
            while time.monotonic() < deadline:
                self._check_alive()
                with suppress(httpx.TransportError):
                    if client.get(f"{address}/health").is_success:
                        return
                time.sleep(0.1)
        raise self._fault(f"was not ready after {self._model.start_seconds:g} seconds. Raise `start_seconds`")

    def _check_alive(self) -> None:
        if self._server.poll() is not None:
            raise self._fault("has stopped. If it lacked memory, lower `context_tokens` or `slots`")

    def _fault(self, what: str) -> UserError:
        self._log.seek(0)
        last = self._log.read().decode(errors="replace").splitlines()[-_LOG_LINES:]
        return UserError("\n".join([f"The {self._model.engine} server {what}. Its last words:", *last]))
