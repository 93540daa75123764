"""Brain Rot (Xing et al., arXiv 2510.13928): training on junk text."""
