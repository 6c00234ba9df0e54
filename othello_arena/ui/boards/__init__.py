"""The boards: how each family of games is drawn, played on and put into words."""
