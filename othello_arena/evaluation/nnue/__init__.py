"""NNUE: a small neural network on pattern features, quantised to integers for search."""
