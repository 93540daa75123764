"""What `./run` does once Snakemake and DVC are installed."""

import os
import subprocess
import sys

from llm_decay.layout import WORKFLOW
from llm_decay.workflow.environments import ROUTE, run_in
from llm_decay.workflow.gpus import visible_gpus
from llm_decay.workflow.versioning import commit_finished_studies

USAGE = """\
./run [TARGET...] [OPTIONS]   run the workflow; options go to Snakemake (-n plans, --config scale=cpu)
    targets: brainrot telephone delegate arithmetic reanalysis figures audit benchmarks, or a figure's path
./run test [ARGS]             run the tests; arguments go to pytest
./run llm-decay [ARGS]        the llm-decay command: verify, publish, compare, spot-check, score
./run dvc [ARGS]              DVC: push, pull, repro, metrics show
./run dev COMMAND             any command, with all tools installed (ruff, mypy, snakemake --help)"""


def snakemake_command(arguments: list[str]) -> list[str]:
    command = ["snakemake"]
    if gpus := visible_gpus():
        command += ["--resources", f"gpu={len(gpus)}"]
    command += ["--cores", "all"]
    if os.environ.get(ROUTE) == "conda":
        command.append("--use-conda")
    return command + arguments


def main(arguments: list[str]) -> int:
    match arguments:
        case ["-h" | "--help"]:
            print(USAGE)
            return 0
        case ["test", *rest]:
            run_in("dev", ["python", "-m", "pytest", "--numprocesses=2", "--dist=loadgroup", *rest])
        case ["dev", *command]:
            run_in("dev", command)
        case ["dvc", *rest]:
            run_in("launcher", ["dvc", *rest])
        case ["llm-decay", *rest]:
            run_in(
                "dev" if rest[:1] in (["spot-check"], ["score"]) else "launcher", ["python", "-m", "llm_decay", *rest]
            )
    status = subprocess.run(snakemake_command(arguments), cwd=WORKFLOW, check=False).returncode
    return status or commit_finished_studies()


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("Stopped. The same command carries on from here.")
