"""Ligretto Dice."""
