"""Random programs that use all of the preprocessor's macros and arithmetic."""

import random

OBJECTS = ("A", "B", "C", "AB", "A1")
FUNCTIONS = {"f": ["x"], "g": ["x", "y"], "h": [], "fA": ["x"], "v": ["..."], "w": ["x", "..."], "n": ["x", "rest..."]}
NUMBERS = ("N", "M")  # these hold arithmetic
NAMES = (*OBJECTS, *FUNCTIONS, *NUMBERS, "SUM")

_PLAIN = ("a", "b", "1", "2", "+", "-", "*", "<", "=", "1.f", "0x1F", '"s A"', '"\\"\\n"', "'f'", "'\\''", 'L"B"')
_LITERALS = (
    *("0", "1", "2", "3", "7", "63", "64", "010", "0x10", "0b11", "1'000", "1u", "2UL", "5ll", "true", "false"),
    *("0x7fffffffffffffff", "0xffffffffffffffff", "4294967296", "'a'", "'\\n'", "'\\x41'", "'\\101'", "'\\\\'"),
)
_OPERATORS = (
    *("+", "-", "*", "/", "%", "<<", ">>", "<", ">", "<=", ">=", "==", "!=", "&", "|", "^", "&&", "||"),
    *("and", "or", "bitand", "bitor", "xor", "not_eq"),
)


class MacroProgram:
    def __init__(self, seed):
        self._rng = rng = random.Random(seed)
        lines = ["#define SUM(p, q) p + q", *map(self._define, rng.sample(NAMES[:-1], 10))]
        for index in range(4):
            # Directives stand between declarations, and inside them.
            lines += [*self._lines(2, with_code=False), f"int use{index} {{", *self._lines(2), self._use(), "};"]
        self.text = "\n".join(lines) + "\n"

    def _lines(self, depth, with_code=True):
        rng, lines = self._rng, []
        for _ in range(rng.randint(0, 2)):
            kind = rng.random()
            if kind < 0.4 and depth:
                heads = [self._test("if"), *(self._test("elif") for _ in range(rng.randint(0, 2))), "#else"]
                for head in heads[: rng.randint(1, len(heads))]:
                    lines += [head, *self._lines(depth - 1, with_code), *[f"arm{rng.randrange(99)};"] * with_code]
                lines.append("#endif")
            elif kind < 0.6:
                name = rng.choice(NAMES[:-1])
                lines += [f"#undef {name}", self._define(name)][: rng.randint(1, 2)]
            elif with_code:
                lines.append(self._use())
        return lines

    def _use(self):
        return self._text(3, []) + " ;"

    def _test(self, keyword):
        if self._rng.random() < 0.2:
            return f"#{keyword}{self._rng.choice(['def', 'ndef'])} {self._rng.choice(NAMES)}"
        return f"#{keyword} {self._arithmetic(3)}"

    def _arithmetic(self, depth):
        rng = self._rng
        if not depth or rng.random() < 0.15:
            name = rng.choice(NAMES)
            return rng.choice([*rng.sample(_LITERALS, 6), *NUMBERS, "unknown", f"defined {name}", f"defined({name})"])
        a, b, c = (self._arithmetic(depth - 1) for _ in range(3))
        binary, unary = f"{a} {rng.choice(_OPERATORS)} {b}", rng.choice(["-", "+", "!", "~", "not", "compl"])
        rare = rng.choice([f"({a}, {b})", f"SUM({rng.choice(_LITERALS)}, N)"])
        return rng.choice([binary, binary, f"({binary})", f"({binary})", f"{unary} {a}", f"({a} ? {b} : {c})", rare])

    def _define(self, name):
        if name in NUMBERS:
            # What `defined` means inside another macro's argument is undefined.
            return f"#define {name} {self._arithmetic(1).replace('defined', '1 +')}"
        if name in OBJECTS:
            return f"#define {name} {self._text(2, [], in_macro=True)}"
        parameters = ["__VA_ARGS__" if each == "..." else each.strip(".") for each in FUNCTIONS[name]]
        return f"#define {name}({', '.join(FUNCTIONS[name])}) {self._text(2, parameters, in_macro=True)}"

    def _text(self, depth, parameters, in_macro=False, optional=True):
        rng = self._rng
        pieces = (self._piece(depth, parameters, in_macro, optional) for _ in range(rng.choice([0, 1, 1, 1, 2, 3])))
        return rng.choice([" ", " ", "  ", "/**/", " \\\n"]).join(pieces)

    def _piece(self, depth, parameters, in_macro, optional):
        rng, kind = self._rng, self._rng.random()
        if kind < 0.3 and depth:
            name = rng.choice(list(FUNCTIONS))
            count = sum(rng.randint(0, 2) if "..." in parameter else 1 for parameter in FUNCTIONS[name])
            arguments = (self._text(depth - 1, parameters, in_macro, optional) for _ in range(count))
            return f"{rng.choice([name, name, name, f'{name} ', ''])}({rng.choice([',', ', ']).join(arguments)})"
        if kind < 0.38 and in_macro:
            return rng.choice(["##", " ## "]).join(
                rng.choices(["A", "B", "f", "1", *parameters * 2], k=rng.randint(2, 3))
            )
        if kind < 0.46 and parameters:
            return f"#{rng.choice(parameters)}"
        if kind < 0.58 and "__VA_ARGS__" in parameters and optional:
            inner = rng.choice([",", self._text(depth and depth - 1, parameters, in_macro, optional=False)])
            forms = ["__VA_OPT__({})"] * 3 + ["#__VA_OPT__({})", "A ## __VA_OPT__({})", "__VA_OPT__({}) ## B"]
            return rng.choice([*forms, "(a , ## __VA_ARGS__)"]).format(inner)
        if kind < 0.52 and "rest" in parameters:
            return "(a, ##rest)"
        return rng.choice([*parameters * 4, *rng.sample(OBJECTS, 3), *rng.sample(_PLAIN, 2), *rng.sample(NAMES, 1)])
