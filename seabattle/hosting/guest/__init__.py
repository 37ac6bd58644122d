"""Playing a game that another machine hosts. The host's log is the truth, but its word is checked.

`client` speaks HTTP. `reading_news` reads the replies and checks them by the rules. `notebook`
keeps what was seen in this save file. `guest_session` is the `Session` that is made of these.
"""
