"""A table as the protocol shows it, in one language."""
