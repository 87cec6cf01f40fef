"""The rules that turn a text into a view: its layout, its sentences and its tokens."""
