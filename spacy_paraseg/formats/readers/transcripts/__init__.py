"""Transcripts: each format gives cues, which are joined into a text with a timeline."""
