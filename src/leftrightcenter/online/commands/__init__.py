"""Deciding each request. These functions are pure: they return a `Change`, or raise a refusal."""
