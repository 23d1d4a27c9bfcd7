"""A problem's input, declared once. Reading, writing, making and shrinking all follow from it.

parts/          what stands on which line; each part reads, writes, draws and shrinks itself
expressions.py  the arithmetic of sizes and rules; functions.py has what they may call
rules.py        what is promised about the values, and what that implies for each one
layout.py       parts and rules together

These go through the parts of a layout, and know none of them by kind:

spelling.py     a case as text and back; reader.py notes each violation on the way
boards.py       a random board
reductions.py   the cases one step smaller
habits.py       what the samples keep beyond the rules
description.py  the rules in plain words
"""
