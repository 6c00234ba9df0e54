"""AIs against each other."""
