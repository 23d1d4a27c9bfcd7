"""The three solvers. Each is a typed function and its result, over compiled kernels."""
