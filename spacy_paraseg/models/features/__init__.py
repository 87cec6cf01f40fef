"""Features, computed on arrays by the same code in training and in use."""
