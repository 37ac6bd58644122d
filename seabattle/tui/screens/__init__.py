"""The screens of the application.

Most build on three others, in this order: `BaseScreen` has the title and the footer, `BoardsScreen`
draws boards, and `CursorScreen` lets the player choose a cell.
"""
