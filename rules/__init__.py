"""One module and one page per rule; installed as `portlint.rules`."""
