"""The rules of Ligretto Dice as pure functions. Standard library only."""
