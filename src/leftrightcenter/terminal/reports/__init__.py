"""The output of `lrc odds`."""
