"""The actions that a table takes without a request, and the timers for them."""
