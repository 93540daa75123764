"""The one list of studies. docs/extending.md shows how to add one."""

from importlib import import_module
from typing import Any

from llm_decay.arithmetic.study import ARITHMETIC
from llm_decay.brainrot.study import BRAINROT
from llm_decay.compounding.study import COMPOUNDING
from llm_decay.core.errors import UserError
from llm_decay.core.runs import Analysis
from llm_decay.core.study import Study
from llm_decay.delegate.study import DELEGATE
from llm_decay.telephone.study import TELEPHONE

STUDIES = {study.name: study for study in (BRAINROT, TELEPHONE, DELEGATE, ARITHMETIC, COMPOUNDING)}
# Those that rerun a paper.
PAPERS = tuple(name for name, study in STUDIES.items() if not study.builds_on)
PROFILE_TESTS = {name: study.profile for name, study in STUDIES.items() if study.profile}


def named(name: str) -> Study:
    if name not in STUDIES:
        raise UserError(f"There is no study '{name}'. This llm-decay has {', '.join(STUDIES)}.")
    return STUDIES[name]


def analysis_of(analysis: Analysis) -> Any:
    """Only the list names modules to load, and evidence never does."""
    if not (module := named(analysis.study).analysis(analysis.kind)):
        raise UserError(f"The study {analysis.study} has no {analysis.kind} to publish. Publish a run with --scale.")
    return import_module(module)
