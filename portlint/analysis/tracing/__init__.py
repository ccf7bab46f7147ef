"""Runs one function symbolically, through its calls, for all the configs that see it alike."""
