"""Shattered Compositionality (Zhao et al., arXiv 2601.22510): the order in which digits are learned."""
