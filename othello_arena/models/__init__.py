"""What is learned, its shape, and how it scores a position."""
