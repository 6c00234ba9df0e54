"""A small immediate-mode toolkit: a screen redraws itself and declares its controls each frame."""
