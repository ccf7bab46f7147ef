"""Terminal colours, named by what they mark."""

_CODES = {
    "error": "1;31",
    "warning": "1;33",
    "note": "1;32",
    "help": "1;36",
    "margin": "1;34",
    "strong": "1",
}


class Painter:
    def __init__(self, color: bool) -> None:
        self._color = color

    def __call__(self, role: str, text: str) -> str:
        return f"\x1b[{_CODES[role]}m{text}\x1b[0m" if self._color and text else text
