"""Work out which rules a program follows."""
