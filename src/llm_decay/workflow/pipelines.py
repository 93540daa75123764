"""Writes dvc.yaml and pipelines/ from the list of studies."""

from pathlib import Path

from llm_decay.core.layout import WORKFLOW
from llm_decay.core.merging import scales
from llm_decay.studies import PAPERS, STUDIES
from llm_decay.workflow.versioning import lock_text, read_stages

_PIPELINE = """\
# Written by `./run llm-decay regenerate`. Snakemake knows what is current, and DVC stores it: see docs/dvc.md.
stages:
  {scale}:
    foreach: [{studies}]
    do:{folder}
      cmd: ./run ${{item}} --config scale={scale}
      deps: [Snakefile, config, envs, recipes.lock, rules, scripts, src]
      # Without `persist`, DVC would delete the finished jobs before each run.
      outs:
        - results/{scale}/${{item}}: {{persist: true}}
      metrics:
        - results/{scale}/metrics/${{item}}: {{persist: true}}
"""
# `dvc pull` fails on a stage with no hash, so one that has never run is locked to an empty folder.
_EMPTY = {"hash": "md5", "md5": "d751713988987e9331980363e24189ce.dir", "size": 0, "nfiles": 0}


def pipeline_of(scale: str) -> Path:
    """The costly scales have files of their own, so that a bare `dvc repro` never starts them."""
    return Path("dvc.yaml") if scale == "quick" else Path("pipelines", scale, "dvc.yaml")


def pipeline_files() -> dict[Path, str]:
    """A scale that no study names gets a stage for each paper. A lock only ever gains stages."""
    files = {}
    for scale in (scale for scale in scales() if scale != "profile"):
        studies = [name for name, study in STUDIES.items() if scale in study.scales] or list(PAPERS)
        path, folder = WORKFLOW / pipeline_of(scale), "" if scale == "quick" else "\n      wdir: ../.."
        files[path] = _PIPELINE.format(scale=scale, studies=", ".join(studies), folder=folder)
        stages = read_stages(lock := path.with_suffix(".lock"))
        for study in (study for study in studies if f"{scale}@{study}" not in stages):
            outs = sorted([f"results/{scale}/{study}", f"results/{scale}/metrics/{study}"])
            stages[f"{scale}@{study}"] = {"cmd": "not run yet", "outs": [{"path": out} | _EMPTY for out in outs]}
            files[lock] = lock_text(stages)
    return files
