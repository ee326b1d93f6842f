"""Questions put to rule sets and to other programs. No tool names a game."""
