# Put together from the git history after the run, which began before designs were frozen. It holds only what changed.
commit: 029a4a3
settings:
  compounding.telephone.sampling.max_new_tokens: 96
changes:
  - settings: [compounding.telephone.sampling.max_new_tokens]
    why: The cap was raised to the telephone study's after the checkpoints' training had begun, since a cap makes a false attractor (a98dfca).
    except_claims: [junk-relays-lose-more, relay-gap-widens]
