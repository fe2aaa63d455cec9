"""Odds, bots and reviews for the cowrie games."""

import os

# The matrices are small, so more threads would only spin. BLAS reads these once, when NumPy loads.
for _variable in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
    os.environ.setdefault(_variable, "1")
