"""Generates the rule book: the plain Markdown and pictures that are committed, and what the site adds to them."""
