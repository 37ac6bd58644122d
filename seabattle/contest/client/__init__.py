"""Our contest client: one launch, one shot. It uses nothing outside the standard library.

`start` finds a Python and sets the deadline, `launch` reads and writes the files, `journal` is what
it remembers between launches, and `moves` decides.
"""
