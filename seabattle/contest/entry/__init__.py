"""Making a contest entry: `bundle` packs the code, `launchers` starts it, `building` writes it."""
