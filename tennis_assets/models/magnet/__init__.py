"""MagNet on the dominance graphs. Training needs torch; forecasting needs only NumPy and SciPy."""
