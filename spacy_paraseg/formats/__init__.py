"""How does text get in and out?"""
