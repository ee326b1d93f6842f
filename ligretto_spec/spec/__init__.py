"""The rules of the four games, and nothing else. Standard library only."""
