"""Email and push. A move only writes a row. The worker sends it later, and tries again if that fails."""
