"""Runs jobs through their scripts, in this process."""

import runpy
import shlex
import sys
from unittest import mock

import pytest

from llm_decay.core.layout import WORKFLOW


def run_one(job):
    words = [str(WORKFLOW / "scripts" / f"{job.step}.py"), *shlex.split(job.options())]
    with mock.patch.object(sys, "argv", words), pytest.raises(SystemExit, match=r"^0$"):
        runpy.run_path(words[0], run_name="__main__")


def run(job):
    """After those before it that have no receipt."""
    if not job.receipt.exists():
        for earlier in job.upstream():
            run(earlier)
        run_one(job)
