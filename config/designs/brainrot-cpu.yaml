# Put together from the git history after the run, which began before designs were frozen. It holds only what changed.
commit: 750b08c
settings:
  brainrot.junk_percents: [0, 50, 100]
  brainrot.replying.prompts.max_new_tokens: 96
changes:
  - settings: [brainrot.replying.prompts.max_new_tokens]
    why: The cap was raised after two seeds' results had been seen, as most replies hit it (2f2398e).
    claims:
      - junk-shortens-replies
      - content-shortens-replies-at-equal-form
      - junk-shortens-replies-at-equal-steps
      - form-alone-shortens-replies
  - settings: [brainrot.junk_percents]
    why: The middle dose was dropped for time (d6ca33f), put back after two seeds' results had been seen (2f2398e), and dropped again (f7d3aa1).
    claims: [dose-response]
  - settings: []
    why: The arm of junk in larger batches was dropped for time (c5c9840), and put back after two seeds' results had been seen (2f2398e).
    claims: [junk-shortens-replies-at-equal-steps, steps-raise-held-out-loss]
