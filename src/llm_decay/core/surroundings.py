"""Facts about the machine and the checkout, for receipts."""

import os
import platform
import resource
import shutil
import subprocess
import sys
from importlib import metadata
from pathlib import Path
from typing import Any

from llm_decay.core.layout import WORKFLOW

# The packages whose version can change a result, by the name under which code imports them.
RESULT_PACKAGES = {
    "accelerate": ["accelerate"],
    "ctranslate2": ["ctranslate2"],
    "detoxify": ["detoxify"],
    "diffusers": ["diffusers"],
    "llama_models": ["llama-models"],
    "lm_eval": ["lm-eval", "wonderwords"],
    "matplotlib": ["matplotlib"],
    "nltk": ["nltk"],
    "numpy": ["numpy"],
    "pandas": ["pandas"],
    "PIL": ["pillow"],
    "pymc": ["pymc", "pytensor"],
    "scipy": ["scipy"],
    "sentence_transformers": ["sentence-transformers", "transformers", "tokenizers"],
    "skimage": ["scikit-image"],
    "statsmodels": ["statsmodels"],
    "textstat": ["textstat", "pyphen"],
    "tokenizers": ["tokenizers"],
    "torch": ["torch"],
    "transformers": ["transformers", "tokenizers"],
    "vaderSentiment": ["vadersentiment"],
    # The delegate study's parsers.
    "dns": ["dnspython"],
    "dotenv": ["python-dotenv"],
    "fontTools": ["fonttools"],
    "hcl2": ["python-hcl2"],
    "ly": ["python-ly"],
    "markdown_it": ["markdown-it-py"],
    # Its grammars are imported by name.
    "tree_sitter": [
        "tree-sitter",
        *(f"tree-sitter-{name}" for name in ("bash", "c", "c-sharp", "cpp", "css", "go", "java", "javascript")),
        *(f"tree-sitter-{name}" for name in ("php", "python", "ruby", "rust", "toml", "typescript")),
    ],
} | {
    package.replace("-", "_"): [package]
    for package in (
        *("adif-io", "bibtexparser", "chess", "conllu", "dockerfile-parse", "ged4py", "gemmi", "icalendar", "lxml"),
        *("metar", "plyara", "polib", "pydifact", "pylatexenc", "pysubs2", "rapidfuzz", "rdkit", "sgp4", "sqlglot"),
        "tree-sitter-make",
    )
}


def libraries_in_use() -> dict[str, str]:
    names = [name for module, names in RESULT_PACKAGES.items() if module in sys.modules for name in names]
    return {"python": platform.python_version()} | {name: metadata.version(name) for name in names}


def checkout_state() -> tuple[str | None, bool | None]:
    """The commit, and whether code or config differ from it. Both are None outside git."""
    if not (WORKFLOW / ".git").exists() or not shutil.which("git"):
        return None, None

    def git(*arguments: str) -> str:
        command = ["git", "--no-optional-locks", "-C", str(WORKFLOW), *arguments]
        return subprocess.run(command, capture_output=True, text=True, check=False).stdout.strip()

    changes = git(
        "status", "--porcelain", "--", "src", "scripts", "rules", "config", "envs", "Snakefile", "recipes.lock"
    )
    return git("rev-parse", "--verify", "--quiet", "HEAD") or None, bool(changes)


def hardware() -> dict[str, Any]:
    processor = platform.processor() or platform.machine()
    if (listing := Path("/proc/cpuinfo")).exists():
        lines = listing.read_text().splitlines()
        processor = next((line.split(":", 1)[1].strip() for line in lines if "model name" in line), processor)
    threads = os.environ.get("OMP_NUM_THREADS", "")
    return {
        "system": platform.system(),
        "processor": processor,
        "threads": int(threads) if threads.isdigit() else os.cpu_count(),
    }


def peak_memory_mb() -> int:
    peak = max(resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return peak // (2**20 if sys.platform == "darwin" else 2**10)


def portable(path: Path) -> str:
    """A path that says nothing about this machine."""
    full = Path(os.path.normpath(path.absolute()))
    return full.relative_to(Path.cwd()).as_posix() if full.is_relative_to(Path.cwd()) else full.name
