"""Runs the rules on one file, for every target."""
