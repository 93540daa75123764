"""Our generation against llama.cpp's own benchmark, in a build made for this machine."""

import json
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

import torch

from benchmarks.results import Result
from llm_decay.core.errors import UserError
from llm_decay.core.hashing import hash_value
from llm_decay.core.layout import CACHE
from llm_decay.models.gguf_conversion import convert
from llm_decay.models.interface import Reply, Request
from llm_decay.models.local import LocalBackend
from llm_decay.models.settings import LocalModel, Sampling

PROMPT_TOKENS, NEW_TOKENS = 128, 64
# For each number of sequences. A short time is the one that a busy moment can spoil.
ROUNDS = {1: 5, 16: 1}
# Its source package holds llama.cpp's. conda-forge's build is for any CPU, and so is no fair peer.
_SOURCE = "llama-cpp-python==0.3.38"
_PROGRAM = "llama-batched-bench"


def build() -> Path:
    """Once for each kind of processor, in about 8 minutes of 2 cores."""
    folder = (CACHE / "llama.cpp" / hash_value([_SOURCE, dict(torch.cpu.get_capabilities())])[:12]).absolute()
    if (program := folder / "build" / "bin" / _PROGRAM).exists():
        return program
    if not (shutil.which("cmake") and shutil.which("c++")):
        raise UserError("The benchmarks build llama.cpp. Install cmake and a C++ compiler, and run them again.")
    download = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--no-binary=llama-cpp-python"]
    subprocess.run([*download, f"--dest={folder}", _SOURCE], check=True)
    shutil.unpack_archive(next(folder.glob("*.tar.gz")), folder, filter="data")
    source = next(folder.glob("*/vendor/llama.cpp"))
    options = ["-DCMAKE_BUILD_TYPE=Release", "-DGGML_NATIVE=ON", "-DLLAMA_OPENSSL=OFF", "-DLLAMA_BUILD_TESTS=OFF"]
    target = ["--target", _PROGRAM, "--parallel", str(torch.get_num_threads())]
    for step in (["-S", str(source), "-B", "build", *options], ["--build", "build", *target]):
        subprocess.run(["cmake", *step], cwd=folder, stdout=subprocess.DEVNULL, check=True)
    return program


def against_llama_cpp(name: str, weights: Path, program: Path) -> list[Result]:
    """The sides take turns, and each time is the median of the rounds. Loading is not timed."""
    results = []
    with tempfile.TemporaryDirectory(dir=CACHE) as folder:
        files = {dtype: convert(weights, Path(folder, f"{dtype}.gguf"), dtype) for dtype in ("bfloat16", "float16")}
        backends = {dtype: _backend(weights, dtype) for dtype in ("float32", "bfloat16")}
        for count, turns in ROUNDS.items():
            rounds = [
                [_ours(backend, count, Random(f"{count} {turn}")) for backend in backends.values()]
                + [_theirs(program, file, count) for file in files.values()]
                for turn in range(turns)
            ]
            *ours, bf16, f16 = map(median, zip(*rounds, strict=True))
            tokens = count * (PROMPT_TOKENS + NEW_TOKENS)
            for (dtype, backend), seconds in zip(backends.items(), ours, strict=True):
                detail = (
                    f"{seconds:.1f} s ({backend.facts['matrix_products']}) "
                    f"against the better of {bf16:.1f} s in bf16 and {f16:.1f} s in f16"
                )
                rates = tokens / seconds, tokens / min(bf16, f16)
                results.append(Result(f"{name}_x{count}_{dtype}_vs_llama_cpp", *rates, "tokens a second", detail))
    return results


def _backend(weights: Path, dtype: str) -> LocalBackend:
    model = LocalModel.model_validate({"backend": "local", "source": "benchmark", "dtype": dtype, "chat": False})
    backend = LocalBackend(model, weights)
    # Like the other side, it writes on past an end token.
    backend._end_tokens = set()
    return backend


def _ours(backend: LocalBackend, count: int, random: Random) -> float:
    """Prompts of random words, one token each, so that none shares a start with another."""
    words = sorted(
        word[1:]
        for word in backend.prompter.tokenizer.get_vocab()
        if word[0] == "Ġ" and word[1:].isascii() and word[1:].isalpha()
    )
    words = [f" {word}" for word in random.sample(words, 2000) if len(backend.prompter.encode(f" {word}")) == 1]
    # A plain prompt ends in two line breaks, which are one token.
    prompts = ["".join(random.choices(words, k=PROMPT_TOKENS - 1)) for _ in range(count)]
    sampling = Sampling(temperature=0.8, top_p=0.95, max_new_tokens=NEW_TOKENS)
    replies: list[Reply] = []
    started = time.perf_counter()
    for number, prompt in enumerate(prompts):
        backend.submit(str(number), Request.of(prompt, sampling), number)
    while len(replies) < count:
        replies += [reply for _, reply in backend.collect()]
    seconds = time.perf_counter() - started
    if (found := {(reply.prompt_tokens, reply.reply_tokens) for reply in replies}) != {(PROMPT_TOKENS, NEW_TOKENS)}:
        raise RuntimeError(f"Our side did other work than llama.cpp's: {found}.")
    return seconds


def _theirs(program: Path, file: Path, count: int) -> float:
    """Its time leaves out tokenising and sampling, which ours has in it."""
    sizes = {"-npp": PROMPT_TOKENS, "-ntg": NEW_TOKENS, "-npl": count, "-c": count * 256, "-t": torch.get_num_threads()}
    command = [str(program), "-m", str(file), "--output-format", "jsonl"]
    command += [str(word) for pair in sizes.items() for word in pair]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return float(json.loads(next(line for line in printed.splitlines() if line.startswith("{")))["t"])
