"""Questions: making them, deciding which a program may be asked, comparing answers, and shrinking."""
