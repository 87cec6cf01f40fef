"""How do many documents get through? Inputs become records, workers convert them, and outputs are written in order."""
