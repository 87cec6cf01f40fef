"""How is a model made?"""
