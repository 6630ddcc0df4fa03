"""The terminal interface. It prints sentences one after another, and reads single keys."""
