"""The parts that the pages are built of."""
