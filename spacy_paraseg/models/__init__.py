"""How likely is a break at each gap? A model only scores."""
