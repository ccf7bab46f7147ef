"""Paths in, decoded text out."""
