"""One loop for continual pre-training and instruction tuning."""
