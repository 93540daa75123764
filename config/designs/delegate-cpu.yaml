# Put together from the git history after the run, which began before designs were frozen. It holds only what changed.
commit: 9ecb83c
settings:
  delegate.protocol.round_trips: 4
changes:
  - settings: [delegate.protocol.round_trips]
    why: They were cut for time after the run had begun, and before any score of its main contrast had been read (d6ca33f).
