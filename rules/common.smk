# What all rules share.
#
# A step is a rule, the script of the same name, and a folder with a receipt that lists its files. Which jobs
# there are, and which reads which, is in each study's plan.py, because a job's path holds the hash of them all.

import sys
from pathlib import Path

sys.path.insert(0, str(Path(workflow.basedir, "src")))

from llm_decay.workflow.environments import model_environment, specification
from llm_decay.workflow.graph import SCRIPTS, Graph, python_in

# Snakemake's limit on jobs a second starts a timer with each job, and none ever stops. After 150 jobs they take a
# fifth of a core. No option switches the limit off.
if workflow.scheduling_settings:
    workflow.scheduling_settings.max_jobs_per_timespan = None

forcing = workflow.dag_settings
graph = Graph(config, *((forcing.forcerun, forcing.forceall) if forcing else ()))

LIGHT_ENV, LIGHT_PYTHON = str(specification("analysis")), python_in("analysis")
BAYES_ENV, BAYES_PYTHON = str(specification("bayes")), python_in("bayes")
MODEL_ENV, MODEL_PYTHON = str(specification(model_environment())), python_in(model_environment())
# Matrix products of small models stop gaining beyond this.
MODEL_THREADS = 16


wildcard_constraints:
    # The compounding study keeps the jobs that it borrows from other studies in its own folder.
    scale="[^/]+(?:/compounding)?",
    run="[^/]+",
    study="brainrot|telephone|delegate|arithmetic|compounding",
    job="[^/]+",
    figure="[a-z0-9_]+",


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
