"""Random kernels, each written twice: as CUDA for portlint, and as Python that runs it one thread at a time."""

import random
from collections import Counter
from itertools import count
from types import SimpleNamespace as Record
from typing import NamedTuple

_THREADS = range(12)  # the index is only ever taken modulo 2, 3 or 4, so further threads repeat these
_ARGUMENTS = [(n, block) for n in range(4) for block in range(3)]
# Expressions are spelt alike in both languages, and never negative, so `%` means the same.
_VARIABLES = ("a", "b", "s.x", "s.y")
_UNIFORM = ("n", "blockIdx.x")

_CUDA = """\
struct Pair { unsigned x, y; };
__device__ unsigned helper(unsigned a, unsigned b, unsigned n) {
  Pair s = {n, 1};
HELPER
  return a;
}
__global__ void kernel(unsigned* out, unsigned n) {
  unsigned a = n, b = blockIdx.x;
  Pair s = {2, n};
KERNEL
  __syncthreads();
  out[threadIdx.x] = a + b + s.x + s.y;
}
void launch(unsigned* out, unsigned n) { kernel<<<3, 64>>>(out, n); }
"""
_PYTHON = """\
def helper(a, b, n, path):
  s = Record(x=n, y=1)
HELPER
  return a
def kernel(n, path):
  a, b = n, blockIdx.x
  s = Record(x=2, y=n)
KERNEL
"""


class Line(NamedTuple):
    cuda: str
    python: str


def _indented(lines):
    return [Line(*(text and f"  {text}" for text in line)) for line in lines]


class Kernel:
    """With `varying` off, the thread index is read only where it cannot steer a barrier."""

    def __init__(self, seed, varying):
        self._random, self._varying, self._numbers = random.Random(seed), varying, count()
        helper = _indented(self._block(2, ("return",)))
        kernel = _indented(self._block(3, ("call",)) + self._block(2, ("call",)))
        self.cuda, self._python = (
            template.replace("HELPER", self._text(helper, side)).replace("KERNEL", self._text(kernel, side))
            for side, template in enumerate((_CUDA, _PYTHON))
        )

    @staticmethod
    def _text(lines, side):
        return "\n".join(line[side] for line in lines if line[side])

    def _value(self):
        sources = (*_VARIABLES, *_UNIFORM, *["threadIdx.x"] * self._varying)
        return f"({self._random.choice(sources)} + {self._random.randrange(5)}) % {self._random.randrange(2, 5)}"

    def _block(self, depth, extras):
        """`extras` are the statements that are legal only here: jumps and calls."""
        kinds = ("assign", "assign", "barrier", "noise", *extras, *["if", "loop", "switch"] * (depth > 0))
        chosen = self._random.choices(kinds, k=self._random.randint(2, 3))
        return [line for kind in chosen for line in self._statement(kind, depth, extras)]

    def _statement(self, kind, depth, extras):
        number, value, name = next(self._numbers), self._value(), self._random.choice(_VARIABLES)
        match kind:
            case "assign":
                return [Line(f"{name} = {value};", f"{name} = {value}")]
            case "barrier":
                return [Line(f"__syncthreads();  // {number}", f"reach({number}, path)")]
            case "noise":
                return [Line(f"for (unsigned t = threadIdx.x; t < 99; t += 7) if (t % 5 == {name}) break;", "pass")]
            case "call":
                call = f"{name} = helper({value}, {self._value()}, n"
                return [Line(f"{call});", f"{call}, (*path, {number}))")]
            case "if":
                return self._branch(value, depth, extras)
            case "loop":
                return self._loop(f"i{number}", value, depth, extras)
            case "switch":
                return self._switch(value, depth, extras)
        jump = f"return {self._value()}" if kind == "return" else kind
        return [Line(f"if ({value} == 0) {jump};", f"if {value} == 0: {jump}")]

    def _branch(self, value, depth, extras):
        return [
            Line(f"if ({value} > 0) {{", f"if {value} > 0:"),
            *_indented(self._block(depth - 1, extras)),
            Line("} else {", "else:"),
            *_indented(self._block(0, extras)),
            Line("}", ""),
        ]

    def _loop(self, index, bound, depth, extras):
        """`path` holds the trip of each loop round a barrier, so that skipping different trips is divergence too."""
        body = self._block(depth - 1, tuple(dict.fromkeys((*extras, "break", "continue"))))
        return [
            Line("", f"outer_{index} = path"),
            Line(f"for (unsigned {index} = 0; {index} <= {bound}; ++{index}) {{", f"for {index} in range(4):"),
            Line("", f"  path = (*outer_{index}, {index})"),
            Line("", f"  if {index} > {bound}: break"),
            *_indented(body),
            Line("}", f"path = outer_{index}"),
        ]

    def _switch(self, value, depth, extras):
        # Inside a switch, C's `break` would leave the switch and Python's the loop.
        extras = tuple(kind for kind in extras if kind != "break")
        lines = [Line(f"switch ({value}) {{", f"match {value}:")]
        for label in (Line("case 0:", "case 0:"), Line("default:", "case _:")):
            lines += _indented([label, *_indented([*self._block(depth - 1, extras), Line("break;", "")])])
        return [*lines, Line("}", "")]

    def diverged_lines(self):
        """The CUDA lines of the barriers at which, in some run, only part of a block arrived."""
        code = compile(self._python, "<kernel>", "exec")
        diverged = {number for n, block in _ARGUMENTS for number in _diverged_in_block(code, n, block)}
        lines = enumerate(self.cuda.split("\n"), 1)
        return {line for line, text in lines if "// " in text and int(text.partition("// ")[2]) in diverged}


def _diverged_in_block(code, n, block):
    arrivals = Counter()

    def reach(*visit):
        arrivals[visit] += 1

    for thread in _THREADS:
        scope = {"Record": Record, "reach": reach, "threadIdx": Record(x=thread), "blockIdx": Record(x=block)}
        exec(code, scope)
        scope["kernel"](n, ())
    return {number for (number, _), threads in arrivals.items() if threads < len(_THREADS)}
