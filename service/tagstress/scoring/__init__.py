"""Character errors, tag errors and their statistics."""
