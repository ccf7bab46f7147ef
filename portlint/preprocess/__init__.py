"""A preprocessor that handles every target in one walk, and never pastes a header.

A *config* is one target in one pass (device or host). Sets of configs are bit masks: each `#if` arm and each macro
definition carries the mask of the configs that see it, so whatever the targets have in common is worked out once.
"""
