"""One module per task: how its examples are drawn and written, and how answers to them are graded."""
