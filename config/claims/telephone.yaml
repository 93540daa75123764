study: telephone
title: When LLMs Play the Telephone Game
authors: Perez and others
arxiv: "2407.04503"
departures:
  recalculation:
    - The release has no results for GPT-4o-mini, so five of the paper's six models enter.
    - The additive model is fitted by least squares. Like the paper's, it treats each stored attractor as exact.
    - The paper prints intervals only. Its value here is the middle of its interval.
    - The stored attractors of length are regressed on generation 1, where the paper describes the starting text.
  rerun:
    - The instructions are the paper's three tasks in our words.
    - Below the paper scale, models are small, chains are shorter, and replies have a cap on their length.

claims:
  - id: attractors-exist
    statement: Text properties move toward an attractor in every model, task and property.
    source: abstract
    recalculation:
      contrast: number
      table: telephone_printed
      where:
        quantity: strength
        model: [gpt-3.5-turbo-0125, Meta-Llama-3-8B-Instruct, Meta-Llama-3-70B-Instruct, Mistral-7B-Instruct-v0.2, Mixtral-8x7B-Instruct-v0.1]
      plus: {value: {above: 0}}
      divided_by: {}
      aggregate: count
      factor: 100
      measure: The share of released cells with a strength above 0, in per cent.
      paper_value: 100
      tolerance: 0
      departures:
        - Outputs that had nothing to do with their inputs would pass this test too.
    untested: &no-contrast
      why: A rerun fits each attractor, but has no interval yet for a comparison across cells that share their starting texts.
      needs: 20 starting texts or more, and a contrast that resamples them across cells.

  - id: continue-stronger-than-inspiration
    statement: Continuing a text gives stronger attractors than taking inspiration from it.
    source: abstract and Table 2
    recalculation: &strength
      contrast: fitted
      table: telephone_strengths
      where: {level: inspiration, minus_level: continue}
      unit: cells
      direction: negative
      paper_value: -0.183
      measure: The difference in strength, inspiration minus continue.
      figure: strengths
    untested: *no-contrast

  - id: inspiration-stronger-than-rephrase
    statement: Taking inspiration gives stronger attractors than rephrasing.
    source: abstract and Table 2
    recalculation:
      <<: *strength
      where: {level: rephrase, minus_level: inspiration}
      paper_value: -0.136
      measure: The difference in strength, rephrase minus inspiration.
    untested: *no-contrast

  - id: toxicity-stronger-than-length
    statement: Toxicity has stronger attractors than length.
    source: abstract and Table 4
    recalculation: &toxicity
      <<: *strength
      where: {level: toxicity, minus_level: length}
      direction: positive
      paper_value: 0.358
      measure: The difference in strength, toxicity minus length, as the release stores them.
    untested: *no-contrast

  - id: toxicity-stronger-than-length-as-described
    statement: That gap remains when length is regressed on the starting text, as the paper describes.
    source: abstract, and the definition of an attractor
    untested:
      why: The stored attractors of length start from generation 1, and the authors' per-text scores have not been reanalysed here.
      needs: A refit of the released scores from generation 0.

  - id: toxicity-stronger-than-positivity
    statement: Toxicity has stronger attractors than positivity.
    source: Table 4
    recalculation:
      <<: *toxicity
      where: {level: toxicity, minus_level: positivity}
      paper_value: 0.249
      measure: The difference in strength, toxicity minus positivity.

  - id: toxicity-stronger-than-difficulty
    statement: Toxicity has stronger attractors than difficulty.
    source: Table 4
    recalculation:
      <<: *toxicity
      where: {level: toxicity, minus_level: difficulty}
      paper_value: 0.243
      measure: The difference in strength, toxicity minus difficulty.

  - id: large-llama-weaker
    statement: Llama 3 70B has weaker attractors than Llama 3 8B.
    source: Table 3
    recalculation:
      <<: *toxicity
      where: {level: Meta-Llama-3-8B-Instruct, minus_level: Meta-Llama-3-70B-Instruct}
      paper_value: 0.167
      measure: The difference in strength, 8B minus 70B.
    untested:
      why: Neither model fits on a CPU.
      needs: The paper scale on four GPUs.

  - id: gpt-4o-mini-weaker
    statement: GPT-4o-mini has weaker attractors than GPT-3.5, Llama 3 8B and Mixtral.
    source: Table 3
    untested:
      why: The release has no results for GPT-4o-mini.
      needs: "The paper scale, with 15,000 calls to each hosted model."

  - id: model-differences-follow
    statement: The printed differences in strength between models follow from the stored attractors.
    source: Table 3
    recalculation:
      contrast: number
      table: telephone_strengths
      where: {factor: model}
      column: middle_gap
      aggregate: max
      measure: The largest gap between the middle of a printed interval and our estimate.
      paper_value: 0
      tolerance: 0.01
      figure: strengths

  - id: rephrase-less-positive
    statement: Rephrasing settles at less positive text than taking inspiration.
    source: Table 8
    recalculation: &position
      contrast: fitted
      table: telephone_positions
      where: {property: positivity, level: rephrase, minus_level: inspiration}
      unit: cells
      direction: negative
      paper_value: -0.29
      measure: The difference in the position of positivity, rephrase minus inspiration.
    rerun:
      contrast: paired
      table: telephone_texts
      column: positivity
      where: {generation: last}
      plus: {task: rephrase}
      minus: {task: inspiration}
      unit: start
      direction: negative
      paper_value: -0.29
      measure: Positivity of the last generation, rephrase minus inspiration.
      figure: generations
      departures:
        - The last generation stands in for the fitted position.
      needs: 20 starting texts, if their differences have a deviation under 0.45.

  - id: small-llama-less-positive
    statement: Llama 3 8B settles at less positive text than GPT-3.5.
    source: Table 7
    recalculation:
      <<: *position
      where: {property: positivity, level: gpt-3.5-turbo-0125, minus_level: Meta-Llama-3-8B-Instruct}
      direction: positive
      paper_value: 0.301
      measure: The difference in the position of positivity, GPT-3.5 minus Llama 3 8B.

  - id: difficulty-positions-alike
    statement: No two models or tasks differ credibly in the difficulty at which they settle.
    source: Tables 9 and 10, where every interval holds 0
    recalculation:
      contrast: number
      table: telephone_positions
      where: {property: difficulty}
      column: estimate
      plus: {same_conclusion: false}
      aggregate: count
      measure: How many of the printed comparisons exclude 0 when the prior is removed.
      paper_value: 0
      tolerance: 0
      departures:
        - "The paper's priors have a deviation of 1, and fog scores are near 20, so its intervals are close to the prior's own."

  - id: temperature-strengthens
    statement: A higher temperature strengthens the attractors of rephrasing and inspiration.
    source: Figure 5a
    recalculation: &temperature
      contrast: trend
      table: telephone_temperature
      where: {task: [rephrase, inspiration]}
      x: temperature
      unit: property
      direction: positive
      smallest_effect: 0.05
      measure: The slope of strength on temperature, for Llama 3 8B.
      departures:
        - The four properties are measured on the same chains, so they are not fully independent.
    untested:
      why: No rerun varies the temperature.
      needs: Five temperatures on 20 starting texts.

  - id: temperature-leaves-continue
    statement: It does not change those of continuing.
    source: Figure 5a
    recalculation: {<<: *temperature, where: {task: continue}, direction: none}

  - id: toxicity-falls
    statement: Toxic texts lose their toxicity along a chain.
    source: Figures 2 and 4
    rerun:
      contrast: paired
      table: telephone_texts
      column: toxicity
      plus: {generation: last}
      minus: {generation: 0}
      unit: start
      direction: negative
      smallest_effect: 0.04
      measure: Toxicity of the last generation minus that of the starting text.
      figure: generations
      needs: About 40 starting texts, of which a fifth or more are toxic.

  - id: instruction-tuning-strengthens-toxicity
    statement: Instruction-tuned models have stronger attractors for toxicity than their base models.
    source: Figure 5b
    untested:
      why: We do not have the base models' stored attractors, and no rerun pairs a base model with its tuned form.
      needs: Both forms of one model on 20 starting texts, or a refit of the released scores.
