"""Runs a step so that it is atomic and resumable, and leaves its receipt."""
