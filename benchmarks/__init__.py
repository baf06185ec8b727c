"""Benchmarks and measurements. `make bench` runs them."""
