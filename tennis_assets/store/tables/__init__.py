"""Every table's schema, one module per stage."""
