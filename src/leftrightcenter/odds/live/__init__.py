"""Odds for a game in progress, within a time budget and in a process of their own."""
