"""A fine-tuned transformer. Only `architecture` and `recipe` may be imported without the `bert` extra."""
