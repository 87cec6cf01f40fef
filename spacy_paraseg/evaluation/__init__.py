"""Scores models against an author's paragraphs or topics: measures, baselines and significance tests."""
