"""Code to measure portlint on, and the command that does it. Not part of the installed package."""
