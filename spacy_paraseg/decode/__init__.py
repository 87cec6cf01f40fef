"""Decoding: one search turns scores, a length prior and the settings into paragraphs or topics."""
