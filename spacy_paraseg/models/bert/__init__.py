"""A fine-tuned transformer. Only `architecture` and `config` may be imported without the `bert` extra."""
