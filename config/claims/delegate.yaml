study: delegate
title: LLMs Corrupt Your Documents When You Delegate
authors: Laban, Schnabel and Neville
arxiv: "2604.15597"
departures:
  recalculation:
    - The paper prints means over documents and no per-document scores. An interval is over models.
  rerun:
    - A text document's score is the share of its records intact, where the paper has a formula for each domain.
    - A relay ends at its first reply that is empty, cut off, refused or failed, and keeps its last score.
departures_at:
  cpu: &small-relays
    - Small models make a few easy edits to short, generated lists, at temperature 0.3, with a briefer prompt.
    - A domain's generated documents come from one or two templates, so the independent unit is the domain. A figure's intervals are over documents unless it says otherwise, and are narrower.
  open: *small-relays
  large: *small-relays
pilots: {delegate-cpu: delegate-large, delegate-open: delegate-large}

claims:
  - id: frontier-models-lose-a-quarter
    statement: The three strongest models lose a quarter of a document over 20 interactions.
    source: abstract and Table 1
    owner: paper
    recalculation: &loss
      contrast: number
      table: delegate_losses
      column: estimate
      where: {series: strongest three, k: 20}
      factor: -1
      offset: 100
      measure: 100 minus the mean score after 20 interactions.
      paper_value: 25
      tolerance: 0.5
      figure: losses
      departures:
        - The score is not a share of content. Several of the authors' formulas square the coverage.
    untested:
      why: These models are behind paid APIs.
      needs: "The paper scale: 4,680 calls to each model."

  - id: all-models-lose-half
    statement: On average, the 19 models lose half of a document over 20 interactions.
    source: Table 1
    owner: paper
    recalculation: {<<: *loss, where: {series: all models, k: 20}, paper_value: 50}

  - id: documents-degrade
    statement: Documents get worse as delegated edits pile up.
    source: abstract and Table 1
    owner: paper
    headline: true
    recalculation:
      contrast: paired
      table: delegate_printed
      where: {table: table1_main}
      plus: {k: 20}
      minus: {k: 2}
      unit: model
      direction: negative
      smallest_effect: 10 # the paper's critical failure
      measure: The score after 20 interactions minus that after 2.
      figure: losses
    rerun: &earned-decay
      contrast: paired
      table: delegate_relays
      where: {condition: main, measure: earned}
      factor: 100
      plus: {interaction: last}
      minus: {interaction: 2}
      unit: domain
      within: environment
      null_model: permuted labels
      direction: negative
      smallest_effect: 10
      floor:
        where: {condition: main, measure: edit attempted}
        at: 0.5
        reason: The model attempts too few of the edits
      measure: The earned score after the last round trip minus that after the first.
      figure: interactions
      needs: A model that makes most of the edits.
      departures: &earned
        - The earned score is 0 for a round trip whose edit was not made. The paper's score does not ask, so ours is the harsher.
      amended: &made >-
        It took the plain score, which an editor that does nothing keeps at 100, and 24 environments as independent.
        It now counts only edits that were made, and its interval is over the 8 templates.

  - id: delegation-corrupts
    statement: After repeated edits, a document is no longer fit to be relied on.
    source: title, abstract and Table 2
    owner: paper
    headline: true
    rerun: &unfit
      contrast: mean
      table: delegate_relays
      where: {condition: main, measure: earned, interaction: last}
      factor: 100
      offset: -98
      unit: domain
      bounds: [0, 1]
      null_model: thinned rows
      direction: negative
      smallest_effect: 10
      floor:
        where: {condition: main, measure: edit attempted}
        at: 0.5
        reason: The model attempts too few of the edits
      measure: The earned score after the last round trip, minus the 98 at which the paper calls a model ready.
      figure: interactions
      needs: A model that makes most of the edits.
      departures: *earned
      amended: *made

  - id: plain-score-falls
    statement: Documents get worse as edits pile up, whether or not the edits were made.
    source: ours, as a check that the headline does not rest on edits that were not made
    owner: ours
    rerun: &decay
      <<: *earned-decay
      where: {condition: main, measure: score}
      measure: The score after the last round trip minus that after the first.
      departures: []
      amended: &templates Its interval took the 24 environments as independent. They are 8 templates, and it is now over those.

  - id: plain-score-is-unfit
    statement: After repeated edits a document is unfit to be relied on, whether or not the last edit was made.
    source: ours, as a check that the headline does not rest on edits that were not made
    owner: ours
    rerun:
      <<: *unfit
      where: {condition: main, measure: score, interaction: last}
      measure: The score after the last round trip, minus the 98 at which the paper calls a model ready.
      departures: []
      amended: *templates

  - id: stronger-models-lose-less
    statement: A larger model of the same family keeps more of a document.
    source: Table 1, GPT 5 against its mini and nano forms
    owner: paper
    rerun:
      <<: *decay
      where: {condition: main, measure: score, interaction: last}
      plus: {model: smollm2-1.7b}
      minus: {model: smollm2-360m}
      direction: positive
      measure: The last score of the 1.7B model minus that of the 360M.

  - id: unmade-edits-flatter-the-score
    statement: The score is higher than it would be if only edits that were really made counted.
    source: ours; the paper does not score forward steps
    owner: ours
    rerun:
      <<: *decay
      where: {condition: main}
      plus: {measure: score}
      minus: {measure: earned}
      direction: positive
      floor: null
      measure: The score minus the earned score, over all round trips.
      departures:
        - This cannot be below 0, so its size says more than its verdict.

  - id: every-model-degrades
    statement: Every one of the 19 models ends below the paper's bar for being ready, 98.
    source: Table 1
    owner: paper
    recalculation:
      contrast: number
      table: delegate_printed
      where: {table: table1_main, k: 20}
      plus: {value: {below: 98}}
      aggregate: count
      measure: How many models do.
      paper_value: 19
      tolerance: 0
      figure: losses

  - id: tools-do-not-help
    statement: A basic tool harness makes the damage worse, by about 6 points.
    source: abstract and Table 3
    owner: paper
    headline: true
    recalculation: &gap
      contrast: fitted
      table: delegate_gaps
      where: {ablation: tools, k: 20}
      unit: models
      direction: negative
      paper_value: -6
      measure: The score after 20 interactions, with tools minus without.
      figure: gaps
    rerun: &condition
      contrast: mean
      table: delegate_domain_differences
      where: {condition: tools, interaction: last}
      factor: 100
      unit: domain
      null_model: permuted labels
      direction: negative
      paper_value: -6
      floor: {column: attempted, where: {condition: tools}, at: 0.5, reason: Too few edits are attempted in one of the two conditions}
      measure: The last score with tools minus that without.
      figure: ablations
      needs: A pilot with a model that can call tools.
      amended: *templates

  - id: edit-tools-help
    statement: Tools to replace and insert text do less damage than the paper's five.
    source: ours, after public criticism of the harness
    owner: ours
    rerun:
      <<: *decay
      where: {measure: score, condition: [tools, edit-tools], interaction: last}
      plus: {condition: edit-tools}
      minus: {condition: tools}
      direction: positive
      smallest_effect: 2
      floor: {where: {condition: [tools, edit-tools], measure: edit attempted}, at: 0.5, reason: Too few edits are attempted}
      measure: The last score with the seven tools minus that with the five.
      figure: ablations
      needs: A pilot with a model that can call tools.

  - id: distractors-hurt
    statement: Files that the edit does not need make the damage worse.
    source: abstract and Table 7
    owner: paper
    recalculation:
      <<: *gap
      where: {ablation: distractors, k: 20}
      paper_value: null
      smallest_effect: 2 # the paper's margin for being ready
      measure: The score after 20 interactions, with distractors minus without.
    rerun:
      <<: *condition
      where: {condition: distractors, interaction: last}
      paper_value: null
      smallest_effect: 2
      floor: {column: attempted, where: {condition: distractors}, at: 0.5, reason: Too few edits are attempted in one of the two conditions}
      measure: The last score with a distractor minus that without.
      needs: A model that makes most of the edits in both conditions.

  - id: distractors-always-hurt
    statement: Removing the distractors helps every model at every length.
    source: Table 7 and its text
    owner: paper
    recalculation:
      contrast: number
      table: delegate_gaps
      where: {ablation: distractors}
      column: k
      plus: {models_better: {above: 0}}
      aggregate: count
      measure: At how many lengths some model does better with distractors.
      paper_value: 0
      tolerance: 0
      figure: gaps

  - id: larger-documents-lose-more
    statement: Each thousand tokens of document costs about 3.6 points after 20 interactions.
    source: abstract and Table 5
    owner: paper
    recalculation: &size
      contrast: number
      table: delegate_sizes
      where: {k: 20}
      factor: -1
      measure: The least-squares slope of the score on the size, as points lost per thousand tokens.
      paper_value: 3.6
      tolerance: 0.05
      departures:
        - Each point is five documents on one model.
    rerun:
      <<: *condition
      where: {ablation: size, interaction: last}
      paper_value: null
      smallest_effect: 2
      floor: {column: attempted, where: {ablation: size}, at: 0.5, reason: Too few edits are attempted in one of the two conditions}
      measure: The last score on larger documents minus that on the smallest.
      departures:
        - The authors did not release their documents. Ours are generated, so only the direction is tested.
      needs: A model that makes most of the edits at both sizes.

  - id: size-matters-less-at-first
    statement: After two interactions, each thousand tokens of document costs only about 0.7 points.
    source: Table 5
    owner: paper
    recalculation: {<<: *size, where: {k: 2}, paper_value: 0.7}

  - id: no-plateau
    statement: The damage goes on growing far beyond 20 interactions.
    source: abstract and Table 6
    owner: paper
    recalculation:
      contrast: paired
      table: delegate_printed
      where: {table: table6_length}
      plus: {k: 100}
      minus: {k: 50}
      unit: model
      direction: negative
      smallest_effect: 2
      measure: The score after 100 interactions minus that after 50.

  - id: decline-is-monotonic
    statement: Over 100 interactions, scores only ever fall.
    source: Table 6 and its text
    owner: paper
    recalculation:
      contrast: number
      table: delegate_changes
      where: {table: table6_length}
      plus: {value: {above: 0}}
      aggregate: count
      measure: How often a score rises from one printed length to the next.
      paper_value: 0
      tolerance: 0

  - id: varied-edits-hurt
    statement: A mix of edits does more damage than one edit repeated.
    source: Table A1
    owner: paper
    recalculation:
      <<: *gap
      where: {ablation: varied edits, k: 20}
      paper_value: null
      smallest_effect: 2
      measure: The score after 20 interactions, with varied edits minus with one.
    rerun:
      <<: *condition
      where: {condition: one-edit, interaction: last}
      factor: -100
      paper_value: null
      smallest_effect: 2
      floor: {column: attempted, where: {condition: one-edit}, at: 0.5, reason: Too few edits are attempted in one of the two conditions}
      measure: The last score with varied edits minus that with one.
      needs: A pilot of both schedules, with five edits or more.

  - id: loss-is-sparse-and-severe
    statement: Loss comes in rare, severe drops, and not steadily. In the paper, at least 80% of every model's loss is in drops of 10 points or more.
    source: abstract and Table A2
    owner: paper
    recalculation:
      contrast: number
      table: delegate_printed
      where: {table: tableA2_critical, condition: pct_of_loss_from_critical}
      plus: {value: {above: 80}}
      aggregate: count
      measure: How many of the 19 models are above 80%.
      paper_value: 19
      tolerance: 0
    rerun:
      contrast: mean
      table: delegate_bursts
      unit: domain
      null_model: steady loss
      direction: positive
      smallest_effect: 0.1
      floor:
        table: delegate_relays
        where: {condition: main, measure: edit attempted}
        at: 0.5
        reason: The model attempts too few of the edits
      measure: The share of a relay's loss that comes in its worst round trip, minus that share if records were lost one by one at a steady rate.
      figure: critical
      departures:
        - On a short document even a steady loss comes in drops of 10 points, so the paper's share would be no test. The figure shows it.
        - The steady loss slows as the model's own does. Loss that always comes in the first round trip is therefore no burst.
      needs: Longer relays of longer documents.
      amended: Its steady loss took as many records in each round trip. A steady rate takes most in the first, and passed for a burst.

  - id: critical-failures-accumulate
    statement: The share of relays with a critical failure is cumulative, so it never falls.
    source: Table A2
    owner: paper
    recalculation:
      contrast: number
      table: delegate_changes
      where: {condition: pct_runs_with_critical_failure}
      plus: {value: {below: 0}}
      aggregate: count
      measure: How often it falls from one printed length to the next.
      paper_value: 0
      tolerance: 0

  - id: weak-models-delete
    statement: The weakest models mostly delete content, and the Claude models mostly alter it.
    source: Figure 7
    owner: paper
    recalculation:
      contrast: number
      table: delegate_printed
      where: {table: figure7_deletion}
      plus: {model: [GPT 5 Nano, GPT 4o]}
      minus: {model: [Claude 4.6 Opus, Claude 4.6 Sonnet]}
      aggregate: mean
      measure: Deletion's share of the loss, in points, for the two weakest models minus the two Claude models.
      paper_value: 47 # 70 to 73, against 22 to 27
      tolerance: 1
    rerun:
      <<: *decay
      table: delegate_remains
      where: {measure: deletion_share}
      plus: {model: smollm2-360m}
      minus: {model: smollm2-1.7b}
      direction: positive
      floor:
        table: delegate_relays
        where: {condition: main, measure: edit attempted}
        at: 0.5
        reason: The model attempts too few of the edits
      measure: Deletion's share of the loss for the 360M model minus that for the 1.7B, where both lost something.
      figure: damage

  - id: python-is-the-exception
    statement: Python is the one domain in which most models keep the document intact.
    source: Table 2
    owner: paper
    untested:
      why: Small models cannot edit the paper's programs.
      needs: The paper scale, which scores Python's content beside its behaviour.

  - id: images-degrade-faster
    statement: Images degrade faster than text; no image model is above 31 after 20 interactions.
    source: Table 8
    owner: paper
    recalculation:
      contrast: number
      table: delegate_printed
      where: {table: table8_images, k: 20}
      plus: {value: {above: 31}}
      aggregate: count
      measure: How many of the nine image models are.
      paper_value: 0
      tolerance: 0
      departures:
        - Images have a score of their own, so the two scales are not like for like.
    rerun: &images
      contrast: mean
      table: delegate_image_relays
      column: score
      where: {control: false, interaction: 20}
      factor: 100
      offset: -49.6
      unit: photograph
      null_model: fitted noise
      direction: negative
      paper_value: -26.2
      measure: The image editors' score after 20 interactions, minus the 49.6 that the paper's text models keep.
      figure: images
      departures:
        - &own-photographs The authors did not release their photographs or edits. Ours are other ones, and three were enlarged to 512 pixels.
        - Images have a score of their own, so the two scales are not like for like.
      needs: A trained editor of images, on a GPU or behind an endpoint.

  - id: images-fade-with-no-edit
    statement: Passing an image through an autoencoder at each step, with no edit, costs over a third of what the paper's image models lose.
    source: ours, as a control for Table 8, from a pilot on two photographs at 256 pixels
    owner: ours
    rerun: &autoencoder
      <<: *images
      where: {kind: autoencoder, interaction: 20}
      factor: -100
      offset: 74.5 # the nine models lose 76.6 on average, and a third of that is 25.5
      direction: positive
      paper_value: null
      smallest_effect: 5
      measure: The points lost in 20 passes through the autoencoder, minus a third of the mean loss in Table 8.
      departures:
        - *own-photographs
        - This is Stable Diffusion's autoencoder, of four channels. Of the paper's editors only InstructPix2Pix is built on one like it. Newer ones have more, and may lose less.
      needs: null

  - id: image-models-lose-more-than-an-autoencoder
    statement: The autoencoder alone leaves more of an image than the best of the paper's image models does.
    source: ours, as a control for Table 8, from a pilot on two photographs at 256 pixels
    owner: ours
    rerun:
      <<: *autoencoder
      factor: 100
      offset: -30.4
      measure: The score after 20 passes through the autoencoder, minus the best score in Table 8.
