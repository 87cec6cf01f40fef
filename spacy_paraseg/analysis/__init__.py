"""Explaining each break, and what a model has learned."""
