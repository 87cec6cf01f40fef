"""The two papers' experiments, which the workflows thesis and tajima run."""
