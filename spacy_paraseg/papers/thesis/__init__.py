"""The thesis on paragraphs: its runs, its tables of accuracy, and its analyses of cues."""
