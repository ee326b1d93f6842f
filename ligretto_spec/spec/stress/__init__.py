"""The rules of Stress as pure functions. Standard library only."""
