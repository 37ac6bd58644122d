"""Our contest client: one launch, one shot. It uses nothing outside the standard library.

`start` sets the deadline, `loading` saves time, `launch` reads and writes the files, `journal` is
what it remembers between launches, `archive` what it remembers between games, and `moves` decides.
"""
