"""Reads the data files of this folder, each once and only when it is needed."""

import os
import tomllib
from functools import cache
from typing import Any


@cache
def load_table(name: str) -> dict[str, Any]:
    with open(os.path.join(os.path.dirname(__file__), f"{name}.toml"), "rb") as file:
        return tomllib.load(file)
