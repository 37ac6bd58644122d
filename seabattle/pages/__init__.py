"""Everything for a browser: the host's server, the page to play on, and the HTML reports."""
