"""Running other people's programs, so that each launch is timed fairly and leaves nothing behind.

`launching` runs one program; `posix` and `windows` know how to end all that it started. That work
is done in a process of its own, the `supervisor`, which the referee commands through a `runner`.
The `stopwatch` times a launch, and the `sandbox` hides the rest of the machine from it.
"""
