"""The window's logic, without pygame."""
