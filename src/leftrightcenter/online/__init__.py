"""An online table as a state machine, with no I/O, clock or randomness. Start reading at `room`."""
