"""One file for each option, one class for each kind."""
