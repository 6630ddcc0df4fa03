"""Languages, regions and the message catalogs."""
