"""`--share`: runs the user's tunnel program, checks the address that it gives, and restarts it."""
