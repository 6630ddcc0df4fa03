"""Reading from the keyboard and writing to the screen."""
