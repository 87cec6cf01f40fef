"""The topic models: the default method, cohesion alone, and the baselines."""
