"""Running other people's programs, so that each launch is timed fairly and leaves nothing behind.

The referee gives its orders to a `runner`, which passes them to a small process of its own, the
`supervisor`. The supervisor times each launch with a `stopwatch`, and runs it in one of two ways:

- In the sandbox. `sandbox` decides what a program may see there. `confined` opens the sandbox,
  in which the `keeper` starts the program, and `usage` measures the program against its limits.
- Unconfined, by `launching`. Then `posix` or `windows` ends all that the program has started.

`wine` turns an order into one for a Windows program, with the prefix that `caching` keeps.
"""
