"""The speech of phrases.py. The boost was fitted to tuning.txt, and held-out.txt shares no name with it."""
