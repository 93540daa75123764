"""Gives concurrent jobs different GPUs: Snakemake counts them, but assigns none. Needs only the standard library.

    python -m llm_decay.workflow.gpus COUNT SCRIPT [ARGS...]

reserves COUNT of them, then runs SCRIPT. CUDA reads its list of devices once, which can be as early as an import.
"""

import fcntl
import os
import re
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from llm_decay.core.layout import CACHE
from llm_decay.workflow.driver import nvidia_smi
from llm_decay.workflow.forkserver import run_here


def visible_gpus() -> list[str]:
    """The NVIDIA devices that this process may use, as CUDA_VISIBLE_DEVICES names them."""
    present = re.findall(r"^GPU (\d+):", nvidia_smi("-L"), flags=re.MULTILINE)
    allowed = os.environ.get("CUDA_VISIBLE_DEVICES")
    if allowed is None or not present:
        return present
    return [device for device in allowed.replace(" ", "").split(",") if device not in ("", "-1")]


def gigabytes_of_gpus() -> dict[str, float]:
    """Each device's memory, by its index and by its UUID. One that reports none is left out."""
    listing = nvidia_smi("--query-gpu=index,uuid,memory.total", "--format=csv,noheader,nounits")
    rows = re.findall(r"^(\d+), *(\S+), *(\d+)\s*$", listing, flags=re.MULTILINE)
    return {name: int(mebibytes) * 2**20 / 1e9 for *names, mebibytes in rows for name in names}


@contextmanager
def reserved(count: int) -> Iterator[list[str]]:
    """Wait until `count` GPUs are free, or all of them if there are fewer, and hold them."""
    visible = visible_gpus()
    (CACHE / "gpus").mkdir(parents=True, exist_ok=True)
    while True:
        with ExitStack() as locks:
            held: list[str] = []
            for device in (device for device in visible if len(held) < count):
                with suppress(BlockingIOError):
                    lock = locks.enter_context((CACHE / "gpus" / f"{device}.lock").open("w"))
                    fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    held.append(device)
            if len(held) == min(count, len(visible)):
                yield held
                return
        time.sleep(5)


def main(count: str, *command: str) -> None:
    # A cluster has already given the job GPUs of its own.
    with reserved(0 if "SLURM_JOB_ID" in os.environ else int(count)) as devices:
        if devices:
            os.environ["CUDA_VISIBLE_DEVICES"] = ",".join(devices)
        run_here(list(command))


if __name__ == "__main__":
    main(*sys.argv[1:])
