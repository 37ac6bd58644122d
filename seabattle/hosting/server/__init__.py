"""The host's HTTP server, which lets guests play the games of one save file."""
