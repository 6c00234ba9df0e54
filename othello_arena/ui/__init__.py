"""The window. It shows things and takes input; rules, search and learning live below it."""
