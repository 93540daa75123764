"""Does decay compound? Our own study, which puts Brain Rot's checkpoints through two of the others."""
