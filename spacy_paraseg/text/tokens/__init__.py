"""Words and their parts of speech, from Sudachi."""
