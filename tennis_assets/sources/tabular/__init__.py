"""Any table that a user can save, as typed columns."""
