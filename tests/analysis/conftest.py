import os

# The trainer's tests spend nearly all their time compiling, and this level of optimisation compiles faster.
os.environ.setdefault("NUMBA_OPT", "1")
