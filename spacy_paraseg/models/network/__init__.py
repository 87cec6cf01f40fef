"""The sentence network, which reads each sentence among its neighbours and scores the gap before it."""
