"""One module for each output format, named as `--format` names it."""
