"""The bots that an entrant can start from. `writing` copies one of the `templates`."""
