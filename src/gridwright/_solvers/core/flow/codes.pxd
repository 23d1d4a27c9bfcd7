from gridwright._solvers.core.native cimport Byte, Int32, Int64

cdef enum:
    # The flags of a cell.
    BLOCKED = 1
    START = 2  # No path enters a start,
    FINISH = 4  # or leaves a finish. A cell that is both is a path by itself.
    SHARED = 8  # A start or a finish for any number of paths. No step joins two of these.
    CALLED = 16  # A start or a loose end, from which this round is to find a path.
    SPENT = 32  # A start whose path costs as much as its penalty.

    # The states of a cell during one round.
    UNSEEN = 0
    CLOSED = 1
    SETTLED = 2
    VISITED = 3  # Plus the move by which the search for a path reached it.

ctypedef struct Node:
    # All that the searches keep for a cell, side by side: on a large map they mostly wait for memory.
    # `min_cost.py` has the same layout for NumPy.
    Int64 potential
    Int32 rank  # How many cells this round settled before it.
    Byte kind
    Byte came
    Byte goes
    Byte state

ctypedef Node[::1] Nodes

cdef extern from * nogil:
    """
    #if defined(__GNUC__)
    #define prefetch __builtin_prefetch
    #else
    #define prefetch(address) ((void)(address))
    #endif
    """
    # GCC drops a call to any function that does nothing but this.
    void prefetch(const void *address)
