"""Fit the Bayesian models."""

from llm_decay.core.script import run_script
from llm_decay.telephone.analyse.bayes import fit_posteriors

if __name__ == "__main__":
    run_script(fit_posteriors)
