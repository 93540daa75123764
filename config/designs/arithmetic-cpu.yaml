# Put together from the git history after the run, which began before designs were frozen. It holds only what changed.
commit: 5e7ba92
settings:
  arithmetic.seeds: [0, 1, 2, 3, 4]
changes:
  - settings: [arithmetic.seeds]
    why: The run was stopped at three seeds, and the setting was changed after their results had been seen (918fcb2).
    except_claims: [added-clauses-lower-accuracy]
