"""The full-screen game, a Textual application.

`launch` runs the `app`, which goes from one of the `screens` to another. A screen with boards turns
a snapshot from `play` into a `Picture`, and the `widgets` draw that.
"""
