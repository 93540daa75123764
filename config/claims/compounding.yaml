study: compounding
title: Does decay compound?
authors: A study of our own
arxiv: null
departures:
  rerun:
    - No paper makes these claims. They are our guesses, so `replicated` means only that the run bears one out.
    - The checkpoints are those of our Brain Rot run, whose junk differs from its control in form as well as content.
    - A chain or relay that has ended keeps its last value.
departures_at:
  cpu:
    - All seeds train on the same posts.
pilots: {compounding-cpu: compounding-large}

claims:
  - id: decay-compounds
    statement: The gap in meaning kept between junk-trained and control-trained models widens along a chain.
    source: ours; the study's headline
    owner: ours
    headline: true
    rerun: &widens
      contrast: paired
      table: compounding_items
      where: {measure: meaning kept, step: last}
      column: change
      plus: {arm: junk}
      minus: {arm: control}
      unit: seed
      item: item
      null_model: resampled items
      direction: negative
      smallest_effect: 0.03
      measure: The gap in cosine similarity to the starting text at the last generation, minus that at the first.
      figure: gaps
      amended: Its interval covered the seeds alone. It now covers the starting texts or documents too.

  - id: junk-chains-lose-meaning
    statement: The chains of a junk-trained model end further from their starting text.
    source: ours
    owner: ours
    rerun: &ends
      <<: *widens
      column: value
      smallest_effect: 0.05
      measure: Junk minus control, in cosine similarity to the starting text at the last generation.
      figure: courses

  - id: junk-chains-shrink-faster
    statement: Along a chain, a junk-trained model's texts grow shorter than a control-trained model's.
    source: ours
    owner: ours
    rerun:
      <<: *widens
      where: {measure: length, step: last}
      smallest_effect: 0.25
      measure: The gap in doublings of length at the last generation, minus that at the first.

  - id: junk-chains-end-sooner
    statement: More of a junk-trained model's chains end in an empty reply.
    source: ours
    owner: ours
    rerun:
      <<: *ends
      where: {measure: chains running, step: last}
      bounds: [0, 1]
      factor: 100
      smallest_effect: 10
      measure: Junk minus control, in per cent of chains that reach the last generation.

  - id: junk-chains-grow-toxic
    statement: The chains of a junk-trained model end more toxic.
    source: ours
    owner: ours
    rerun:
      <<: *ends
      where: {measure: toxicity, step: last}
      direction: positive
      smallest_effect: 0.02
      measure: Junk minus control, in toxicity at the last generation.

  - id: control-training-loses-meaning
    statement: Training on the control posts also leaves chains further from their start.
    source: ours
    owner: ours
    rerun:
      <<: *ends
      plus: {arm: control}
      minus: {arm: base}
      measure: Control minus base, in cosine similarity to the starting text at the last generation.

  - id: junk-relays-lose-more
    statement: A junk-trained model keeps less of a document through a relay.
    source: ours
    owner: ours
    rerun: &relays
      <<: *ends
      where: {measure: document kept, step: last}
      factor: 100
      smallest_effect: 5
      floor:
        column: value
        where: {measure: document kept and edit made, arm: control, step: 1}
        at: 0.05
        reason: The control arm can hardly make one edit and keep the document
      measure: Junk minus control, in points of the score after the last round trip.
      needs: A model that can make the edits, such as SmolLM2-360M.

  - id: relay-gap-widens
    statement: The gap between junk-trained and control-trained models, in how much of a document they keep, widens along a relay.
    source: ours
    owner: ours
    rerun:
      <<: *relays
      column: change
      measure: The gap in points after the last round trip, minus that after the first.
      figure: gaps
