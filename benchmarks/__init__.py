"""Benchmarks that print inducta's figures beside its peers'."""
