"""What each reason says, as a mistake and as a hint."""
