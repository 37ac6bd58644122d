"""A game that another machine hosts. The host's log is the truth, and its word is checked.

`client` speaks HTTP; `news` reads the replies and `checking` judges them; `notebook` keeps what was
seen in this save file; and `session` is the `Session` made of these.
"""
