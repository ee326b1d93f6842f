"""Live games: play whole rounds on a program's own deal. Each step is an ordinary question in the one pool."""
