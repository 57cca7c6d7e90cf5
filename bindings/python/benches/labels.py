"""Prints the seconds that labels take on one thread, given the work and a file of 11x11 boards."""

import sys
import time

import hexcgt
import numpy as np

rows = np.fromfile(sys.argv[2], np.uint8).reshape(-1, 122) - ord("0")
with hexcgt.limits(work=int(sys.argv[1]), threads=1):
    start = time.perf_counter()
    hexcgt.label(rows[:, :121].reshape(-1, 11, 11), rows[:, 121], moves=False)
print(time.perf_counter() - start)
