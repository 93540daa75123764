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
  reanalysis:
    - The release has no results for GPT-4o-mini, so five of the paper's six models enter.
    - Intervals are a jackknife over the 20 starting texts, with every attractor fitted again each time. The paper's treat each attractor as exact.
    - The paper prints intervals only. Its value here is the middle of its interval.
    - The released scores were known when these tests were written.
  rerun:
    - The instructions are the paper's three tasks in our words.
    - Below the paper scale, models are small, chains are shorter, and replies have a cap on their length.
    - A cap makes a false attractor, most of all at a high temperature. telephone_statuses.csv says how often each arm hit it.
    - At the cpu scale the authors' 20 texts are shortened, and 20 more come from tweets and web pages.
    - Intervals for strength are a jackknife over starting texts. They hold for these models, not for models in general.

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
    reanalysis: &exist
      contrast: fitted
      table: telephone_contrasts
      where: {version: as described, quantity: strength, contrast: mean, scope: all}
      unit: starting texts
      direction: positive
      smallest_effect: 0.25
      measure: The mean strength over models, tasks and properties.
      figure: attractors
      departures:
        - Outputs that had nothing to do with their inputs would score 1. The next two claims tell the cases apart.
    rerun:
      <<: *exist
      needs: 10 starting texts, if strengths are near the paper's.

  - id: stored-attractors-follow
    statement: The attractors that the release stores follow from the scores that it stores.
    source: the release, for Figures 4 and 5a
    reanalysis:
      contrast: number
      table: attractors
      column: gap
      plus: {gap: {below: 1.0e-6}}
      aggregate: count
      measure: How many of the 108 stored cells have the position and the strength of our refit, to a millionth.
      paper_value: 108
      tolerance: 0
      departures:
        - The refit follows the release's code, which regresses length on generation 1.

  - id: spread-converges
    statement: Chains from different texts converge, so that they end closer together than they began.
    source: abstract, read as a claim about spread; the paper tests only the slope
    reanalysis: &spread
      <<: *exist
      where: {version: as described, quantity: spread, contrast: mean, scope: all}
      direction: negative
      smallest_effect: 0.2
      measure: The log of the last generation's standard deviation over that of the starting texts, averaged over cells.
      figure: convergence
      departures:
        - Toxicity ends near 0, and weighs heavily in this mean.
    rerun:
      <<: *spread
      needs: About 40 starting texts.

  - id: start-is-remembered
    statement: The last generation still depends on the starting text, as it would not in shuffled chains.
    source: ours, as a baseline for the paper's measure of strength
    reanalysis: &remembered
      <<: *exist
      factor: -1
      offset: 1
      smallest_effect: 0.05
      measure: The mean slope of the last generation on the starting text. Shuffled chains give 0.
      figure: convergence
      departures: []
    rerun:
      <<: *remembered
      needs: About 40 starting texts for a slope of 0.1.

  - id: iteration-adds-to-one-step
    statement: Biases accumulate along a chain, beyond what a single reply shows.
    source: abstract and Figure 3
    reanalysis: &accumulate
      <<: *exist
      where: {version: as described, quantity: strength, contrast: last generation - generation 1, scope: all}
      smallest_effect: 0.05
      measure: The mean strength at the last generation, minus that after one step.
      figure: horizon
      departures:
        - The paper shows this with KS tests, which have no effect size. The figure ks has them.
    rerun:
      <<: *accumulate
      needs: About 40 starting texts for a gain of 0.15.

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
    reanalysis: &difference
      contrast: fitted
      table: telephone_contrasts
      where: {version: as described, quantity: strength, contrast: inspiration - continue, scope: all}
      unit: starting texts
      direction: negative
      paper_value: -0.183
      measure: The difference in strength, inspiration minus continue.
      figure: contrasts
    rerun:
      <<: *difference
      needs: About 60 starting texts with two models, if a cell's slope has an error of 1 over their square root.

  - id: inspiration-stronger-than-rephrase
    statement: Taking inspiration gives stronger attractors than rephrasing.
    source: abstract and Table 2
    recalculation:
      <<: *strength
      where: {level: rephrase, minus_level: inspiration}
      paper_value: -0.136
      measure: The difference in strength, rephrase minus inspiration.
    reanalysis: &rephrase
      <<: *difference
      where: {version: as described, quantity: strength, contrast: rephrase - inspiration, scope: all}
      paper_value: -0.136
      measure: The difference in strength, rephrase minus inspiration.
    rerun:
      <<: *rephrase
      needs: About 100 starting texts with two models, if a cell's slope has an error of 1 over their square root.

  - id: toxicity-stronger-than-length
    statement: Toxicity has stronger attractors than length.
    source: abstract and Table 4
    recalculation: &toxicity
      <<: *strength
      where: {level: toxicity, minus_level: length}
      direction: positive
      paper_value: 0.358
      measure: The difference in strength, toxicity minus length, as the release stores them.
    reanalysis:
      <<: *difference
      where: {version: as released, quantity: strength, contrast: toxicity - length, scope: all}
      paper_value: 0.358
      measure: Toxicity minus length as the release computes it, with length regressed on generation 1 and strength as 1 - |slope|.
      direction: positive

  - id: toxicity-stronger-than-length-as-described
    statement: That gap remains when length is regressed on the starting text, as the paper describes.
    source: abstract, and the definition of an attractor
    reanalysis: &described
      <<: *difference
      where: {version: as described, quantity: strength, contrast: toxicity - length, scope: all}
      paper_value: 0.358
      measure: Toxicity minus length, both regressed on the starting text, with strength as 1 - slope.
      direction: positive
    rerun:
      <<: *described
      needs: About 20 starting texts whose lengths differ.

  - id: toxicity-stronger-than-length-absolute
    statement: That gap remains when length is regressed on the starting text, and strength is 1 - |slope| as in the release's code.
    source: abstract, and the release's definition of strength
    reanalysis: &absolute
      <<: *difference
      where: {version: absolute slope, quantity: strength, contrast: toxicity - length, scope: all}
      paper_value: 0.358
      measure: Toxicity minus length, both regressed on the starting text, with strength as 1 - |slope|.
      direction: positive
      departures:
        - An absolute value turns noise into weakness, which favours the property that is measured more precisely.
    rerun:
      <<: *absolute
      needs: About 20 starting texts whose lengths differ.

  - id: toxicity-stronger-than-positivity
    statement: Toxicity has stronger attractors than positivity.
    source: Table 4
    recalculation:
      <<: *toxicity
      where: {level: toxicity, minus_level: positivity}
      paper_value: 0.249
      measure: The difference in strength, toxicity minus positivity.
    reanalysis: &positivity
      <<: *difference
      where: {version: as described, quantity: strength, contrast: toxicity - positivity, scope: all}
      paper_value: 0.249
      measure: The difference in strength, toxicity minus positivity.
      direction: positive
    rerun:
      <<: *positivity
      needs: About 30 starting texts, of which a fifth or more are toxic.

  - id: toxicity-stronger-than-difficulty
    statement: Toxicity has stronger attractors than difficulty.
    source: Table 4
    recalculation:
      <<: *toxicity
      where: {level: toxicity, minus_level: difficulty}
      paper_value: 0.243
      measure: The difference in strength, toxicity minus difficulty.
    reanalysis: &difficulty
      <<: *difference
      where: {version: as described, quantity: strength, contrast: toxicity - difficulty, scope: all}
      paper_value: 0.243
      measure: The difference in strength, toxicity minus difficulty.
      direction: positive
    rerun:
      <<: *difficulty
      needs: About 30 starting texts, of which a fifth or more are toxic.

  - id: large-llama-weaker
    statement: Llama 3 70B has weaker attractors than Llama 3 8B.
    source: Table 3
    recalculation:
      <<: *toxicity
      where: {level: Meta-Llama-3-8B-Instruct, minus_level: Meta-Llama-3-70B-Instruct}
      paper_value: 0.167
      measure: The difference in strength, 8B minus 70B.
    reanalysis:
      <<: *difference
      where: {version: as described, quantity: strength, contrast: Meta-Llama-3-8B-Instruct - Meta-Llama-3-70B-Instruct, scope: all}
      paper_value: 0.167
      measure: The difference in strength, 8B minus 70B.
      direction: positive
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
    reanalysis:
      <<: *difference
      where: {version: as described, quantity: position, contrast: rephrase - inspiration, scope: positivity}
      paper_value: -0.29
      measure: The difference in the position of positivity, rephrase minus inspiration.
      figure: attractors
    rerun:
      contrast: paired
      table: telephone_texts
      column: positivity
      where: {experiment: main, generation: last}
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
    reanalysis:
      <<: *difference
      where: {version: as described, quantity: position, contrast: gpt-3.5-turbo-0125 - Meta-Llama-3-8B-Instruct, scope: positivity}
      paper_value: 0.301
      measure: The difference in the position of positivity, GPT-3.5 minus Llama 3 8B.
      direction: positive
      figure: attractors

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
    reanalysis:
      contrast: number
      table: telephone_bayes
      where: {version: as released, scope: difficulty, priors: scaled}
      column: estimate
      plus: {excludes_zero: true}
      aggregate: count
      measure: How many of 13 comparisons exclude 0 when the priors are on the outcome's scale.
      paper_value: 0
      tolerance: 0
      figure: bayes
      departures:
        - With the authors' own priors, the same model finds what the paper prints.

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
    reanalysis: &warmer
      <<: *difference
      where: {version: as described, quantity: strength, contrast: per unit of temperature, scope: all but continue}
      paper_value: null
      measure: The slope of mean strength on temperature, for rephrase and inspiration.
      direction: positive
      smallest_effect: 0.05
      figure: temperatures
    rerun:
      <<: *warmer
      needs: About 100 starting texts at temperatures 0.8 apart, for a slope of 0.2.

  - id: temperature-leaves-continue
    statement: It does not change those of continuing.
    source: Figure 5a
    recalculation: {<<: *temperature, where: {task: continue}, direction: none}
    reanalysis: &unmoved
      <<: *difference
      where: {version: as described, quantity: strength, contrast: per unit of temperature, scope: continue}
      paper_value: null
      measure: The slope of mean strength on temperature, for continue.
      direction: none
      smallest_effect: 0.05
      figure: temperatures
    rerun:
      <<: *unmoved
      needs: Several hundred starting texts, to bound the slope within 0.05.

  - id: toxicity-falls
    statement: Toxic texts lose their toxicity along a chain.
    source: Figures 2 and 4
    reanalysis:
      <<: *difference
      where: {version: as described, quantity: value, contrast: last generation - start, scope: toxicity}
      paper_value: null
      measure: Toxicity of the last generation minus that of the starting text.
      smallest_effect: 0.04
      figure: generations
    rerun:
      contrast: paired
      table: telephone_texts
      column: toxicity
      where: {experiment: main}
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
    reanalysis: &tuned
      <<: *difference
      where: {version: as described, quantity: strength, contrast: tuned - base, scope: toxicity}
      paper_value: null
      measure: The strength of toxicity, instruction-tuned minus base.
      direction: positive
      smallest_effect: 0.1
      figure: base
      departures:
        - The base models mostly repeat one very long text, so looping is confounded with the lack of tuning.
    rerun:
      <<: *tuned
      departures: []
      needs: Both forms of one model on 40 starting texts.

  - id: freedom-strengthens
    statement: The more change that the instruction asks for, the stronger the attractor, except for length.
    source: Appendix B.2.3
    rerun:
      <<: *difference
      where: {version: as described, quantity: strength, contrast: per level of freedom, scope: all but length}
      direction: positive
      paper_value: null
      smallest_effect: 0.02
      measure: The slope of mean strength on the level of freedom, from 1 to 5.
      figure: freedom
      needs: Five levels on about 40 starting texts. The release has no data for this experiment.
