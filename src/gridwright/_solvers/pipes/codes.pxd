# The bytes of a `Network`, shared by its kernels.

cdef enum:
    # Flags in `kind`.
    OPEN = 1
    SOURCE = 2
    SINK = 4
    TRIED = 8

    # `came` and `goes` hold a direction, clockwise from up:   7 0 1
    # its opposite is `direction ^ 4`; odd ones are diagonal.  6 . 2
    #                                                          5 4 3
    LEFT = 6
    END = 8  # The route starts here, or ends here.
    FREE = 9  # No route uses the cell. Both have the offset 0.
