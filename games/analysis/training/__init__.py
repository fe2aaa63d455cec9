"""Self-play for the expert's network. Only this package needs Numba."""
