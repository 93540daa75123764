# The arithmetic paper's own model, as far as one GPU reaches in under an hour: docs/arithmetic.md.
# For `./run arithmetic --config scale=gpu`, or for scripts/arithmetic_by_hand.py.
extends: paper

arithmetic:
  use: [comparison, sorting, reversed]
  seeds: [1337, 1338, 1339]
  data: {disjoint: true}
  arms:
    # The schedule of the authors' saved run, which learned the units at step 378,000.
    reversed: {data: {information: 100000}, training: {steps: 400000}}
  gsm: {models: []}
