"""Plans the jobs that Snakemake runs, and sets up their environments."""
