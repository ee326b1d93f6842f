"""Idiot, and its English cousin Shithead."""
