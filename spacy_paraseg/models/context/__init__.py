"""The default features: a small network reads each sentence among its neighbours and describes the gap before it."""
