"""The telephone game (Perez et al., arXiv 2407.04503): text passed from model to model."""
