"""What the tests share: maps, slow twins of the solvers, and checkers of evidence."""
