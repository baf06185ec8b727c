"""Registered models, name look-up, draws and the ledger."""
