# llama-server, for a CPU. Written by scripts/lock_environments.py.
channels:
  - conda-forge
dependencies:
  - llama.cpp=9222=cpu*
