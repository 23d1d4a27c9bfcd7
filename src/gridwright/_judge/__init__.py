"""The local judge: it runs a program on generated cases, shrinks a failure and names the mistake.

`check.py` tells the story from start to end. Only `problems/` knows any one problem.
"""
