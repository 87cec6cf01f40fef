"""Where may a break go? Tokens, line layout and sentence ends, gathered in one view."""
