"""What the tools need of each game. A module here is an interface, and each game's folder implements it."""
