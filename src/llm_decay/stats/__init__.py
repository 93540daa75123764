"""Estimates with intervals, on SciPy and statsmodels."""
