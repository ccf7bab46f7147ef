"""A view in, a small typed IR out. Only this package knows tree-sitter."""
