"""Scripted stand-ins, for faults and for counting calls."""

import email
import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from llm_decay.models.interface import Reply, Status
from llm_decay.models.settings import Prices


class Scripted:
    """A back end that finishes one request per `collect`, the oldest first unless `pick` says otherwise."""

    samples_as_told = True

    def __init__(self, answer=None, capacity=4, identity="scripted", pick=lambda pending: 0):
        self.answer = answer or (lambda request, seed: Reply(Status.OK, f"reply {seed}", (), 10, 5))
        self.capacity, self.identity, self.pick = capacity, {"name": identity}, pick
        self.facts, self.prices = {}, Prices(prompt=1000, reply=2000)
        self.calls, self.pending, self.held = [], [], []

    def submit(self, key, request, seed):
        self.calls.append((request, seed))
        self.pending.append((key, request, seed))

    def collect(self):
        self.held.append(len(self.pending))
        key, request, seed = self.pending.pop(self.pick(self.pending))
        return [(key, self.answer(request, seed))]


def play(chain, replies):
    """Drive one chain by hand. Returns its result and the prompts that it sent."""
    prompts = []
    try:
        request = next(chain)
        for reply in replies:
            prompts.append(request.messages[-1]["content"])
            request = chain.send(reply if isinstance(reply, Reply) else Reply(Status.OK, reply))
    except StopIteration as end:
        return end.value, prompts
    raise AssertionError("The chain asked for more replies than it was given.")


def completion(content="fine", finish="stop", prompt_tokens=1000, model="stub-2025", **message):
    choice = {"index": 0, "finish_reason": finish, "message": {"role": "assistant", "content": content, **message}}
    usage = {"prompt_tokens": prompt_tokens, "completion_tokens": 7, "total_tokens": prompt_tokens + 7}
    return 200, {"id": "1", "object": "chat.completion", "model": model, "choices": [choice], "usage": usage}, {}


def changed(response, choice=None, **fields):
    """A completion with other fields in its body or its choice."""
    code, body, headers = response
    return code, body | {"choices": [body["choices"][0] | (choice or {})]} | fields, headers


def error(code, message, **headers):
    return code, {"error": {"message": message}}, headers


def sent_in(kind, content):
    """JSON, or a form: its files as bytes, and its other fields as text."""
    if not kind.startswith("multipart/"):
        return json.loads(content)
    form = email.message_from_bytes(f"Content-Type: {kind}\r\n\r\n".encode() + content)
    return {
        part.get_param("name", header="Content-Disposition"): data if part.get_filename() else data.decode()
        for part in form.get_payload()
        for data in [part.get_payload(decode=True)]
    }


@contextmanager
def endpoint(respond):
    """A server on loopback. `respond(body, number)` gives the status, the body and extra headers."""
    seen, lock = [], threading.Lock()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = sent_in(self.headers["Content-Type"], self.rfile.read(int(self.headers["Content-Length"])))
            with lock:
                seen.append(body | {"authorization": self.headers["Authorization"], "path": self.path})
                number = len(seen)
            code, answer, headers = respond(body, number)
            payload = answer if isinstance(answer, bytes) else json.dumps(answer).encode()
            self.send_response(code)
            for name, value in {"Content-Type": "application/json", "Content-Length": len(payload), **headers}.items():
                self.send_header(name.replace("_", "-"), str(value))
            self.end_headers()
            self.wfile.write(payload)

        def log_message(self, *arguments):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.handle_error = lambda *arguments: None
    threading.Thread(target=server.serve_forever, args=(0.002,), daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.server_port}/v1", seen
    finally:
        server.shutdown()
        server.server_close()
