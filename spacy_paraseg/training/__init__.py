"""Training: corpus readers, configs, the loop's settings, and saving."""
