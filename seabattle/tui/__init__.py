"""The full-screen game, a Textual application.

`application` goes from one of the `screens` to another. A screen with boards turns a snapshot of
the game into a `Picture`, and the `widgets` draw that. Every move goes through a `Session`, so no
rule of the game is decided here.
"""
