"""Testing other programs and rule sets against the oracle: `check`, `identify`, `diff` and `vectors`."""
