"""Tables of scores that other code wrote: what they must hold, and how they are read."""
