"""A table's log: what is stored, and how a table is built up from it."""
