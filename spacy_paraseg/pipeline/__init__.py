"""How does it reach the Doc? The tokenizer, one component class, its factories and the attributes."""
