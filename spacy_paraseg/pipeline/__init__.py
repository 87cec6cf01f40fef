"""The spaCy side: the tokenizer, the components, their factories and the extension attributes."""
