"""Transcript readers. Each format is parsed into cues, which `join_cues` turns into a text with a timeline."""
