"""DELEGATE-52 (Laban et al., arXiv 2604.15597): documents edited again and again."""
