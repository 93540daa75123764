study: coins
title: Coins land heads
authors: A toy
arxiv: null
claims:
  - id: heads-win
    statement: A coin lands heads more often than not.
    source: the toy's abstract
    rerun:
      contrast: mean
      table: coins_flips
      column: heads
      unit: seed
      offset: -0.5
      direction: positive
      smallest_effect: 0.1
      measure: The share of heads minus a half.
      figure: heads
      needs: Three seeds.
