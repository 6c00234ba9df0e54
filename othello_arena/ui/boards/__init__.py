"""Boards, drawn and animated from whose disc lies where."""
