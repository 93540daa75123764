# `./run slurm` uses this file in place of profiles/default. docs/clusters.md explains it.
executor: slurm
jobs: 100
# With no total for `gpu`, SLURM alone decides how many jobs hold one. This caps a job's threads.
cores: 16
latency-wait: 60
keep-going: true

# As in profiles/default.
rerun-triggers: [mtime]
ignore-incomplete: true
nolock: true
scheduler: greedy

# SLURM queues a pre-empted job again, and Snakemake resubmits one that ran out of time or lost its node.
# Either way the step carries on from its last checkpoint or saved reply.
slurm-requeue: true
retries: 3

# Sized for the paper scale. A job's GPUs come from its model's `gpus`, or from brainrot.execution.processes.
default-resources: {mem_mb: 8000, runtime: 1h}
set-resources:
  fetch: {runtime: 6h}
  brainrot_label: {runtime: 24h}
  brainrot_select: {runtime: 6h}
  brainrot_pretrain: &training {mem_mb: 192000, runtime: 8h}
  brainrot_tune: *training
  brainrot_evaluate: &inference {mem_mb: 64000, runtime: 12h}
  brainrot_reply: *inference
  brainrot_revise: *inference
  brainrot_judge: *inference
  telephone_chains: &chains {mem_mb: 192000, runtime: 24h}
  telephone_mixed: *chains
  telephone_span: &scoring {mem_mb: 16000, runtime: 4h}
  telephone_score: *scoring
  telephone_similarity: *scoring
  telephone_bayes: *scoring
  delegate_relays: {mem_mb: 32000, runtime: 48h}
  delegate_score: *scoring
  delegate_behaviour: *scoring
  delegate_judge: {runtime: 12h}
  arithmetic_train: &arithmetic {mem_mb: 32000, runtime: 24h}
  arithmetic_tune: *arithmetic
  arithmetic_ask: *inference
  compounding_meaning: *scoring
