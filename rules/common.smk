# What all rules share.
#
# A step is a rule, the script of the same name, and a folder with a receipt that lists its files. Which jobs
# there are is in each study's plan.py, because a job's path holds the hash of all that it is made from.

import os
import sys
from pathlib import Path

sys.path.insert(0, str(Path(workflow.basedir, "src")))

from llm_decay.core.pins import specification
from llm_decay.studies import PAPERS, STUDIES
from llm_decay.workflow.environments import LAUNCHER, model_environment
from llm_decay.workflow.graph import SCRIPTS, Graph, python_in, summary_of
from llm_decay.workflow.messages import show_progress
from llm_decay.workflow.threads import MOST_THREADS as MODEL_THREADS

graph, shown = Graph(config, workflow=workflow), workflow.output_settings
if LAUNCHER in os.environ and not (shown.dryrun or shown.verbose or shown.quiet):
    show_progress()

LIGHT_ENV, LIGHT_PYTHON = None if LAUNCHER in os.environ else str(specification("analysis")), python_in("analysis")
BAYES_ENV, BAYES_PYTHON = str(specification("bayes")), python_in("bayes")
MODEL_ENV, MODEL_PYTHON = str(specification(model_environment())), python_in(model_environment())
IMAGES_ENV, IMAGES_PYTHON = str(specification(model_environment("images"))), python_in(model_environment("images"))
CORES = workflow.resource_settings.cores or 1
STEP = "results/{scale}/{step}/{job}/receipt.json"


wildcard_constraints:
    # A study of our own keeps the jobs that it borrows from others in its own folder.
    scale="[^/]+(?:/(?:" + "|".join(STUDIES.keys() - PAPERS) + "))?",
    run="[^/]+",
    study="|".join(STUDIES),
    job="[^/]+",
    figure="[a-z0-9_]+",


def reads(receipt=STEP, /, **makers):
    """Each input, with the rules that can make it. A source that is on this machine already needs no `fetch`."""
    return unpack(graph.reads(receipt, makers))


def writes(step, *files):
    """Snakemake deletes a job's outputs before it runs, so it is given the receipt alone. A test checks `files`."""
    return {"receipt": receipt_of(f"{{step,{step}}}")}


def receipt_of(step):
    return f"results/{{scale}}/{step}/{{job}}/receipt.json"


def targets_of(*studies):
    return lambda wildcards: [target for study in studies for target in graph.study_targets(study)]


def published_figures(wildcards):
    return graph.published_figures()


def reanalyses(wildcards):
    return graph.reanalyses()


def delegate_cost(wildcards):
    return graph.delegate_cost()


def profile_page(wildcards):
    return graph.profile_page()
