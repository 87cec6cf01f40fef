"""The models. Each gives a score to every gap between sentences, and leaves the choice of breaks to the decoder."""
