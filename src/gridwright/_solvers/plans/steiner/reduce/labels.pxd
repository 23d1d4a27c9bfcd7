# How large a cluster the full component test takes on.

from gridwright._solvers.core.native cimport Index, Int64, Word

cdef enum:
    MOST_MEMBERS = 256
    MOST_TERMINALS = 64  # A set of them is the bits of a word.
    MOST_LABELS = 48  # At one member.

cdef struct Label:
    # The cheapest branch with these terminals that hangs from a node, less that node's price.
    Word terminals
    Int64 cost
    Int64 span  # What a minimum spanning tree of the terminals costs, by Steiner distances.

cdef struct Labels:
    Index count
    Label each[MOST_LABELS]
