"""Teaching: reasons for mistakes, puzzles and drills, and openings."""
