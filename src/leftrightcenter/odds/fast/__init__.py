"""Odds from kernels that numba compiles. Each kernel covers only the rules that it names."""
