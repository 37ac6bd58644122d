"""The referee, which plays one game between two bots through the contest's files."""
