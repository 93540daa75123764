"""What `./run` does once Snakemake and DVC are installed."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from llm_decay.core.errors import UserError, explain
from llm_decay.core.layout import CACHE, WORKFLOW
from llm_decay.core.processes import as_owner, follow_owner
from llm_decay.workflow.backup import back_up
from llm_decay.workflow.environments import HOME, LAUNCHER, ROUTE, USE_GPUS, home, model_environment, run_in
from llm_decay.workflow.gpus import visible_gpus
from llm_decay.workflow.installed import FOLDER
from llm_decay.workflow.versioning import commit_finished_studies, resume_caching, write_stamp

USAGE = """\
./run [TARGET...] [OPTIONS]   run the workflow; options go to Snakemake (-n plans, --config scale=cpu)
    targets: a study (brainrot, telephone, ...), reanalysis, figures, audit, benchmarks, or a figure's path
    --verbose shows all that Snakemake says, in place of the progress
./run slurm [ARGS]            the same, with each job sent to a SLURM cluster
./run test [ARGS]             run the tests; arguments go to pytest
./run llm-decay [ARGS]        the llm-decay command: profile, diff, score, verify, publish and more
./run dvc [ARGS]              DVC: push, pull, repro, metrics show
./run backup [URL]            send all results, large and third-party too, to a DVC remote of your own
./run dev COMMAND             any command, with all tools installed (ruff, mypy, snakemake --help)"""


def snakemake_command(arguments: list[str]) -> list[str]:
    command, on_slurm = ["snakemake"], arguments[:1] == ["slurm"]
    if on_slurm:
        arguments = arguments[1:]
    elif gpus := visible_gpus():
        command += ["--resources", f"gpu={len(gpus)}", "--cores", "all"]
    else:
        command += ["--cores", "all"]
    if on_slurm or Path.cwd() != WORKFLOW:
        profile = WORKFLOW / "profiles" / ("slurm" if on_slurm else "default")
        command += [f"--snakefile={WORKFLOW / 'Snakefile'}", f"--workflow-profile={profile}"]
    if os.environ.get(ROUTE) == "conda":
        command.append("--use-conda")
        if Path.cwd() != home():
            command.append(f"--conda-prefix={home() / '.snakemake' / 'conda'}")
    return command + arguments


def _find_a_cache() -> None:
    """Snakemake and the hub's client fail where the user's cache cannot be written, as on many clusters."""
    try:
        (cache := Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")).mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=cache).close()
    except OSError:
        os.environ |= {HOME: str(home())} | dict.fromkeys(
            ["XDG_CACHE_HOME", "MPLCONFIGDIR"], str(home() / CACHE / "user")
        )


def main(arguments: list[str]) -> int:
    os.chdir(os.environ.pop(FOLDER, WORKFLOW))
    _find_a_cache()
    match arguments:
        case ["-h" | "--help"]:
            print(USAGE)
            return 0
        case ["test", *rest]:
            run_in("dev", ["python", "-m", "pytest", "--numprocesses=2", "--dist=loadgroup", *rest])
        case ["dev", *command]:
            run_in("dev", command)
        case ["stamp"]:
            write_stamp()
            return 0
        case ["backup", *url] if len(url) < 2:
            return back_up(next(iter(url), None))
        case ["dvc", *rest]:
            if rest[:1] == ["push"] and (status := resume_caching()):
                return status
            run_in("launcher", ["dvc", *rest])
        case ["llm-decay", *rest]:
            needs_models = rest[:1] in (["spot-check"], ["score"], ["screen"])
            run_in("dev" if needs_models else "launcher", ["python", "-m", "llm_decay", *rest])
        case ["one-process", configfile]:
            command = ["python", "-m", "llm_decay.workflow.one_process", configfile]
            if ROUTE in os.environ:
                run_in(model_environment("profile"), command)
            os.execvp(command[0], command)
        case ["slurm", *_]:
            os.environ.setdefault(USE_GPUS, "1")
    follow_owner()
    variables = os.environ | as_owner() | {LAUNCHER: sys.executable}
    status = subprocess.run(snakemake_command(arguments), env=variables, check=False).returncode
    return status or commit_finished_studies()


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("Stopped. The same command carries on from here.")
    except (UserError, OSError) as error:
        sys.exit(f"Error: {explain(error) or error}")
