"""Statistics on NumPy arrays and Arrow tables."""
