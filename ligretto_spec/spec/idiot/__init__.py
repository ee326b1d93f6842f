"""The rules of Idiot as pure functions. Standard library only."""
