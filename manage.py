#!/usr/bin/env python
import sys

from config.ops.cli import main

if __name__ == "__main__":
    sys.exit(main())
