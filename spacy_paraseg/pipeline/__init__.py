"""How does it reach the Doc? The tokenizer, the components, their factories and the attributes."""
