"""The full-screen game.

A `Session` keeps a saved game up to date. A *scene* (placing, aiming, handing over...) turns it
into a `Picture` and says what the keys do. The *screens* and *widgets* draw that with Textual.
"""
