"""`lrc play`: a table in this process."""
