"""Exact types, constants and sizes from libclang, for `--deep`."""
