"""From what students hand in to bots that can run.

`classes` goes through a class's folder, and `loading` takes one entry: `archives` unpacks it,
`finding` picks its program by the table in `languages`, and the `workshop` builds it.
"""
