"""From what students hand in to bots that can run.

`classes` goes through a class's folder, and `loading` takes one entry: `archives` unpacks it,
`program_search` picks its program by the table in `languages`, `compiling` builds it in the
`workshop`, and `sources` says what it is written in.
"""
