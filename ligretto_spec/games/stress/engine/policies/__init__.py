"""A file for each option."""
