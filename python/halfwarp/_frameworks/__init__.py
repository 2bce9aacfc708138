"""Triton's and Numba's kernels, as sources. Neither framework is imported until one of its kernels is launched."""
