# Four studies of how language models decay. docs/architecture.md explains the graph.

from snakemake.utils import min_version

min_version("9.27")


include: "rules/common.smk"
include: "rules/sources.smk"
include: "rules/brainrot.smk"
include: "rules/brainrot_exams.smk"
include: "rules/telephone.smk"
include: "rules/delegate.smk"
include: "rules/arithmetic.smk"
include: "rules/compounding.smk"
include: "rules/profile.smk"
include: "rules/reporting.smk"
include: "rules/audit.smk"
include: "rules/benchmarks.smk"


rule all:
    """All four studies at the chosen scale, every published figure, and the audit."""
    default_target: True
    input:
        targets_of("brainrot", "telephone", "delegate", "arithmetic"),
        published_figures,
        "audit/index.html",


rule brainrot:
    input:
        targets_of("brainrot"),


rule telephone:
    input:
        targets_of("telephone"),


rule delegate:
    input:
        targets_of("delegate"),


rule delegate_cost:
    """The delegate study's calls, tokens and dollars, without any call."""
    input:
        delegate_cost,


rule arithmetic:
    input:
        targets_of("arithmetic"),


rule compounding:
    """Brain Rot's checkpoints in the telephone game and the relays."""
    input:
        targets_of("compounding"),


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
