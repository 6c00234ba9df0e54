"""A game in progress, matches and ratings."""
