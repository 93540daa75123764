"""The steps that all studies end with: gather rows, analyse them, and report metrics."""
