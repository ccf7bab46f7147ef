"""GPU code in the strings of a Python file. Nothing in the file is run."""
