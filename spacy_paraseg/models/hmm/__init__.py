"""Hidden Markov models in which a state is a topic, and Tajima's five methods."""
