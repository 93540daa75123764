# Four studies of how language models decay. docs/architecture.md explains the graph.

from snakemake.utils import min_version

min_version("9.27")


report: "rules/report.rst"


include: "rules/common.smk"
include: "rules/steps.smk"
include: "rules/sources.smk"
include: "rules/profile.smk"
include: "rules/reporting.smk"
include: "rules/audit.smk"
include: "rules/benchmarks.smk"


rule all:
    """The study of each paper at the chosen scale, every published figure, and the audit."""
    default_target: True
    input:
        targets_of(*PAPERS),
        published_figures,
        "audit/index.html",


# Each study in src/llm_decay/studies.py has a file of rules, and a target of its name.
for name in STUDIES:

    include: f"rules/{name}.smk"

    rule:
        name:
            name
        input:
            targets_of(name),


rule profile:
    """One model's profile. `llm-decay profile` writes the config for it."""
    input:
        profile_page,


rule figures:
    """Every published figure, from evidence/ alone."""
    input:
        published_figures,


rule reanalysis:
    """Our summaries of the data that authors released. It fetches that data, and needs no model."""
    input:
        reanalyses,


rule benchmarks:
    input:
        "results/benchmarks.csv",


onstart:
    graph.start()


onsuccess:
    graph.report_success()


onerror:
    graph.report_failure()
