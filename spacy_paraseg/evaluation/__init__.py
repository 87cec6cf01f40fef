"""How is a model judged?"""
