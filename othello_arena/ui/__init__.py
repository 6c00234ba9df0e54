"""The window. It shows things and takes input; its logic is in `app`."""
