"""Ligretto and its relatives."""
