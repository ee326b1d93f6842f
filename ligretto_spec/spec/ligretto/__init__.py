"""The rules of Ligretto as pure functions. Standard library only."""
