"""An entrant's tools: checking a bot, measuring it, and playing a lost game again."""
