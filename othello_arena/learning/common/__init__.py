"""What several learning methods share."""
