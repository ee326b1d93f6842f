"""Runs the examples in the README and the docs."""
