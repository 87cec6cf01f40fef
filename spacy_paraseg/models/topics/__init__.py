"""Where does the subject change? The default method, cohesion alone, and the baselines."""
