"""One module for each way to learn, and the runner that drives any of them."""
