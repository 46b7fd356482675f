"""The automatic model: a distance that is learned from the training rows."""
