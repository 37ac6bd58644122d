"""Our own contest entry: `bundle` makes its `Client.exe`, and `building` writes its folder."""
