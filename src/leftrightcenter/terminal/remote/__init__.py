"""`lrc join`: a table on a server."""
