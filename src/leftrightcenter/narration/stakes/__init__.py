"""Reading a stake as people type it."""
