# The codes that the kernels of this folder share.

cdef enum:
    # The flags of a cell. The last three are for wires that bend.
    CORE = 1
    OBSTACLE = 2
    BORDER = 4
    SPENT = 8  # A core that costs as much to wire as to leave out.
    DROPPED = 16  # A core that is left out for good.

    # Sides and directions, clockwise. The opposite of either is `side ^ 2`.
    TOP = 0
    RIGHT = 1
    BOTTOM = 2
    LEFT = 3
    NOWHERE = 4  # In `came` and `goes`: no such neighbour. Its offset is 0.

    # The states of a cell during one round of wires that bend.
    UNSEEN = 0
    SETTLED = 1
    CLOSED = 2
