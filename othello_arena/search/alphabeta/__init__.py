"""Alpha-beta search, and the Othello solver that is built on it."""
