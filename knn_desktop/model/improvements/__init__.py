"""Answers to kNN's known weaknesses. All are fitted on training rows only."""
