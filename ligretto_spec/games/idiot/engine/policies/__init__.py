"""One file for each option."""
