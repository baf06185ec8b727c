"""Optional downloads from the sources that allow them."""
