"""Dividing many documents: inputs are read as records, workers convert them, and outputs are written in order."""
