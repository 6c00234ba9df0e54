"""Code that several learning methods share."""
