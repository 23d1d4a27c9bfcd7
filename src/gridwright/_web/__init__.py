"""The local page of `gridwright explore`: a small server over the map commands, and `page/`.

The page's work becomes a command line (`jobs`), which the command's own code parses and answers.
So the page's words, pictures and files are the command's, and the line that it offers is the one
that it ran.
"""
