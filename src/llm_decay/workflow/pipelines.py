"""Writes dvc.yaml and pipelines/ from the list of studies."""

from pathlib import Path

from llm_decay.core.layout import WORKFLOW
from llm_decay.core.merging import scales
from llm_decay.studies import PAPERS, STUDIES
from llm_decay.workflow.caching import (
    NOT_RUN,
    STAMP,
    STAMP_STAGE,
    is_caching,
    lock_text,
    read_stages,
    unrun_stage,
    unrun_stamp,
    with_caching,
)
from llm_decay.workflow.versioning import STAMPED

_PIPELINE = """\
# Written by `./run llm-decay regenerate`. Snakemake knows what is current, and DVC stores it: see docs/dvc.md.
stages:{first}
  {scale}:
    foreach: [{studies}]
    do:{folder}
      cmd: ./run ${{item}} --config scale={scale}
      deps: [{stamp}]
      # Without `persist`, DVC would delete the finished jobs before each run.
      outs:
        - results/{scale}/${{item}}: {{persist: true}}
      metrics:
        - results/{scale}/metrics/${{item}}: {{persist: true}}
"""
_FIRST = f"""
  # Every other stage depends on this one, so `dvc status` names a change of code or config once.
  {STAMP_STAGE}:
    cmd: ./run stamp
    deps: [{", ".join(STAMPED)}]
    outs:
      - {STAMP}: {{cache: false}}"""


def pipeline_of(scale: str) -> Path:
    """The costly scales have files of their own, so that a bare `dvc repro` never starts them."""
    return Path("dvc.yaml") if scale == "quick" else Path("pipelines", scale, "dvc.yaml")


def pipeline_files() -> dict[Path, str]:
    """A scale that no study names gets a stage for each paper. A lock only ever gains stages."""
    files = {}
    for scale in (scale for scale in scales() if scale != "profile"):
        studies = [name for name, study in STUDIES.items() if scale in study.scales] or list(PAPERS)
        path, folder = WORKFLOW / pipeline_of(scale), "" if scale == "quick" else "\n      wdir: ../.."
        first = _FIRST if scale == "quick" else ""
        text = _PIPELINE.format(scale=scale, studies=", ".join(studies), folder=folder, first=first, stamp=STAMP)
        files[path] = with_caching(text, not path.exists() or is_caching(path))
        stages = read_stages(lock := path.with_suffix(".lock"))
        if first and STAMP_STAGE not in stages:
            stages[STAMP_STAGE] = {"cmd": NOT_RUN, "outs": [unrun_stamp()]}
            files[lock], files[WORKFLOW / STAMP] = lock_text(stages), NOT_RUN
        for study in (study for study in studies if f"{scale}@{study}" not in stages):
            outs = sorted([f"results/{scale}/{study}", f"results/{scale}/metrics/{study}"])
            stages[f"{scale}@{study}"] = unrun_stage(f"./run {study} --config scale={scale}", outs)
            files[lock] = lock_text(stages)
    return files
