"""The facts that can set a bad move apart from the best one, found on the board."""
