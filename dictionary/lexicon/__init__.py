"""The built-in word lists and their look-ups. Nothing here imports Django."""
