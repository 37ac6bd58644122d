"""Our own contest bot. The server launches it once for each shot.

It uses nothing outside the standard library. `start` sets the deadline, `one_launch` reads and
writes the folder, and `decisions` chooses the fleet and the shot. `journal` is what the bot
remembers between launches, and `remembering` is what it remembers between games. `boundaries`
works out where one game has ended and the next has begun.
"""
