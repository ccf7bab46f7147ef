"""How much of anything one file may hold. Each limit is far above real code; past it the file is refused."""

FILE_BYTES = 32 * 1024 * 1024
NESTING = 500  # brackets inside brackets
INCLUDE_DEPTH = 200
MACRO_TOKENS = 2_000_000  # produced by the macros of one declaration or condition
CONSTANT_DIGITS = 1000
