# A priority queue of distinct small numbers: a bit for each, and a bit for each word of those.

from gridwright._solvers.core.native cimport Index, Word, lowest_bit

cdef struct RankSet:
    Word *words
    Word *summary  # Bit i tells whether `words[i]` is not 0.
    Index first  # Only `summary[first:stop]` may have bits.
    Index stop


cdef inline RankSet rank_set_in(Word *zeros, Index count) noexcept nogil:
    # For ranks below `count`, in `count // 32 + 2` words that the caller owns.
    return RankSet(zeros, zeros + (count >> 6) + 1, count, 0)


cdef inline void add_rank(RankSet *ranks, Index rank) noexcept nogil:
    ranks.words[rank >> 6] |= <Word>1 << (rank & 63)
    ranks.summary[rank >> 12] |= <Word>1 << (rank >> 6 & 63)
    ranks.first = min(ranks.first, rank >> 12)
    ranks.stop = max(ranks.stop, (rank >> 12) + 1)


cdef inline Index take_lowest_rank(RankSet *ranks) noexcept nogil:
    # Returns -1 if there is none.
    while ranks.first < ranks.stop and not ranks.summary[ranks.first]:
        ranks.first += 1
    if ranks.first >= ranks.stop:
        return -1
    cdef Index word = ranks.first << 6 | lowest_bit(ranks.summary[ranks.first])
    cdef Word bits = ranks.words[word]
    ranks.words[word] = bits & (bits - 1)
    ranks.summary[ranks.first] ^= <Word>(ranks.words[word] == 0) << (word & 63)
    return word << 6 | lowest_bit(bits)


cdef inline void clear_rank(RankSet *ranks, Index rank) noexcept nogil:
    # It takes the rank's neighbours along, so call it for every rank that may be left.
    ranks.words[rank >> 6] = ranks.summary[rank >> 12] = 0
