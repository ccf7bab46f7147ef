"""Macro expansion as the C standard has it, with GCC's `, ## __VA_ARGS__`."""

from collections import Counter
from collections.abc import Callable, Container

from portlint import limits
from portlint.errors import LimitExceeded
from portlint.preprocess.lexer import hide, show
from portlint.preprocess.macros import Macro, Token, Use

# Dispatch macros repeat a body once per type. Past this many tokens the body is kept once, under the macro's name,
# and in host code, which is read only for its launches, a long macro is expanded no more than twice.
_BUDGET = 25_000
_LONG_MACRO = 30
_LONG_TOKEN = 10_000  # characters; each of a longer one counts as a token

Lookup = Callable[[str], Macro | None]
_Pending = list[Token | Macro]  # last first; a macro marks the end of its own expansion
_UNEVALUATED = frozenset({"defined", "__has_include", "__has_builtin"})
_CALL_MARKS = {"(": 1, ")": -1, ",": 0}  # with what each adds to the depth
_NOTHING: Token = ("", False, 0, None, False)


class Expander:
    def __init__(
        self, names: Container[str], lookup: Lookup, in_condition: bool = False, on_host: bool = False
    ) -> None:
        """`names` holds every name that `lookup` may know."""
        self._names = names
        self._lookup = lookup
        self._in_condition = in_condition
        self._active: set[Macro] = set()
        self.produced = 0
        self._outermost = 0  # the index in `uses` of the call that is being expanded
        self._repeats: Counter[Macro] | None = Counter() if on_host else None
        self._depth = 0
        self._last_case: tuple[int, int, int] | None = None
        self.uses: list[Use] = []
        self.over_budget: list[Use] = []

    def expand(self, tokens: list[Token], more: Callable[[bool], Token | None] | None = None) -> list[Token]:
        """`more(only_bracket)` supplies the tokens that follow, for a call that reaches beyond `tokens`."""
        pending: _Pending = [*reversed(tokens)]
        out: list[Token] = []
        names, in_condition = self._names, self._in_condition
        while pending:
            token = pending.pop()
            if not isinstance(token, tuple):
                self._active.discard(token)
            elif token[0] not in names:
                out.append(token)
            elif in_condition and token[0] in _UNEVALUATED:
                out += [token, *self._operand(pending)]
            elif token[4] or (macro := self._lookup(token[0])) is None:
                out.append(token)
            elif macro in self._active:
                out.append(_frozen(token))
            elif (use := self._read_call(macro, token, pending, more)) is None:
                out.append(token)
            elif macro.parameters is None and macro.is_plain and not any(word in names for word in macro.words):
                out += self._replacement(use)  # nothing in it can expand
            else:
                tokens = self._replacement(use)
                self._active.add(macro)
                pending.append(macro)
                pending += reversed(tokens)
        return out

    def _operand(self, pending: _Pending) -> list[Token]:
        operand: list[Token] = []
        while token := self._next(pending):
            operand.append(token)
            if operand[0][0] != "(" or token[0] == ")":
                break
        return operand

    def _next(self, pending: _Pending) -> Token | None:
        while pending:
            token = pending.pop()
            if not isinstance(token, Macro):
                return token
            self._active.discard(token)
        return None

    def _read_call(
        self, macro: Macro, name: Token, pending: _Pending, more: Callable[[bool], Token | None] | None
    ) -> Use | None:
        if macro.parameters is None:
            return Use(macro, name, name, [])
        opening = self._next(pending) or (more(True) if more else None)
        if opening is None or opening[0] != "(":
            pending += [opening] if opening else []
            return None
        read, depth, names = [opening], 0, self._names
        argument: list[Token] = []
        arguments, most = [argument], len(macro.parameters) if macro.variadic else None
        while token := pending.pop() if pending else more(False) if more else None:
            if not isinstance(token, tuple):
                self._active.discard(token)
                continue
            read.append(token)
            if (text := token[0]) not in _CALL_MARKS:
                is_under_way = text in names and self._active and self._lookup(text) in self._active
                argument.append(_frozen(token) if is_under_way else token)
            elif text == ")" and depth == 0:
                return Use(macro, name, token, arguments)
            elif text == "," and depth == 0 and len(arguments) != most:
                arguments.append(argument := [])
            elif (depth := depth + _CALL_MARKS[text]) > limits.NESTING:
                raise LimitExceeded(f"brackets in a macro call go deeper than the nesting limit of {limits.NESTING}")
            else:
                argument.append(token)
        pending += reversed(read)
        return None

    def _replacement(self, use: Use) -> list[Token]:
        if not self._active and not self._depth:
            self._outermost = len(self.uses)
        elif len(self.uses) - self._outermost > limits.MACRO_CALLS:
            name = self.uses[self._outermost].macro.name
            raise LimitExceeded(f"`{name}` passes the macro expansion limit of {limits.MACRO_CALLS} calls")
        self.uses.append(use)
        if use.macro.source is None and use.macro.name.endswith("_DISPATCH_CASE") and self._repeats_a_case(use):
            return []
        expanded: dict[int, list[Token]] = {}
        if self._is_one_too_many(use.macro):
            self.over_budget.append(use)
            ends_statement = use.macro.text.rstrip().endswith((";", "}", "else"))
            tokens = [_frozen(use.name), _bracket(use), use.last, *[(";", *use.last[1:])] * ends_statement]
        else:
            tokens = self._substitute(use, use.macro.body, expanded)
        if len(tokens) > _BUDGET and len(tokens) > 1.5 * sum(map(len, expanded.values())) > _BUDGET / 50:
            self.over_budget.append(use)
            tokens = [_frozen(use.name), _bracket(use), *max(expanded.values(), key=len), use.last]
        self.produced += len(tokens) + 1
        if not use.macro.is_plain:  # `#` and `##` can double the length of one token again and again
            self.produced += sum(len(token[0]) for token in tokens if len(token[0]) > _LONG_TOKEN)
        if self.produced > limits.MACRO_TOKENS:
            raise LimitExceeded(f"`{use.macro.name}` passes the macro expansion limit of {limits.MACRO_TOKENS} tokens")
        if tokens:
            tokens[0] = (tokens[0][0], use.name[1], *tokens[0][2:])
        return tokens

    def _is_one_too_many(self, macro: Macro) -> bool:
        if self._repeats is None or not macro.parameters or len(macro.body) < _LONG_MACRO or not macro.is_statement:
            return False
        self._repeats[macro] += 1
        return self._repeats[macro] > 2 and self.produced > _BUDGET

    def _repeats_a_case(self, use: Use) -> bool:
        """A framework's cases differ only in a type that is unknown without its headers, so one body is enough."""
        body = use.arguments[-1]
        case = (len(body), body[-1][2], id(body[-1][3])) if body else None
        repeats, self._last_case = case == self._last_case, case
        return repeats

    def _argument(self, use: Use, index: int, expanded: dict[int, list[Token]]) -> list[Token]:
        if index not in expanded:
            self._depth += 1
            if self._depth > limits.NESTING:
                raise LimitExceeded(f"macro calls go deeper than the nesting limit of {limits.NESTING}")
            expanded[index] = self.expand(_written(use, index))
            self._depth -= 1
        return expanded[index]

    def _substitute(self, use: Use, body: list[Token], expanded: dict[int, list[Token]]) -> list[Token]:
        parameters = use.macro.parameters or []
        if use.macro.is_plain and not parameters:
            return [(text, spaced, offset, use, False) for text, spaced, offset, _, _ in body]
        out: list[Token] = []
        if use.macro.is_plain:
            for text, spaced, offset, _, _ in body:
                if text in parameters:
                    out += _respaced(self._argument(use, parameters.index(text), expanded), spaced)
                else:
                    out.append((text, spaced, offset, use, False))
            return out
        return [token for token in self._pasted(use, body, expanded) if token[0]]

    def _pasted(self, use: Use, body: list[Token], expanded: dict[int, list[Token]]) -> list[Token]:
        """Empty pieces leave an empty token, so that `##` does not reach past them."""
        parameters = use.macro.parameters or []
        out: list[Token] = []
        at, pasting = 0, False
        while at < len(body):
            if body[at][0] == "##" and out:
                at, pasting = at + 1, True
                continue
            is_rest = use.macro.variadic and body[at][0] == parameters[-1]
            piece, at = self._piece(use, body, at, pasting, expanded)
            if not pasting:
                out += piece or [_NOTHING]
            elif is_rest and out[-1][0] == ",":
                out[-1:] = [out[-1], *piece] if len(use.arguments) >= len(parameters) and _given(use) else []
            elif piece:
                left = out[-1] if out[-1][0] else piece[0]
                out[-1:] = [(out[-1][0] + piece[0][0], left[1], left[2], left[3], False), *piece[1:]]
            pasting = False
        return out

    def _piece(
        self, use: Use, body: list[Token], at: int, pasting: bool, expanded: dict[int, list[Token]]
    ) -> tuple[list[Token], int]:
        """What the body's token at `at` stands for, and where the body goes on."""
        parameters = use.macro.parameters or []
        text, spaced, offset, _, _ = body[at]
        following = body[at + 1][0] if at + 1 < len(body) else ""
        if text == "#" and following in parameters:
            return [(_stringified(_written(use, parameters.index(following))), spaced, offset, use, False)], at + 2
        if text == "#" and following == "__VA_OPT__" and use.macro.variadic:
            tokens, end = self._piece(use, body, at + 1, False, expanded)
            return [(_stringified([token for token in tokens if token[0]]), spaced, offset, use, False)], end
        if text == "__VA_OPT__" and following == "(" and use.macro.variadic:
            end = _closing(body, at + 1)
            given = self._argument(use, len(parameters) - 1, expanded)
            return _respaced(self._pasted(use, body[at + 2 : end], expanded) if given else [], spaced), end + 1
        if text not in parameters:
            return [(text, spaced, offset, use, False)], at + 1
        index = parameters.index(text)
        tokens = _written(use, index) if pasting or following == "##" else self._argument(use, index, expanded)
        return _respaced(tokens, spaced), at + 1


def _frozen(token: Token) -> Token:
    return (*token[:4], True)


def _written(use: Use, index: int) -> list[Token]:
    return use.arguments[index] if index < len(use.arguments) else []


def _given(use: Use) -> bool:
    """`f()` gives no argument to `f(...)`, but `g(a,)` gives an empty one to `g(a, ...)`."""
    return len(use.arguments) > 1 or bool(use.arguments[0])


def _respaced(tokens: list[Token], spaced: bool) -> list[Token]:
    if not tokens or tokens[0][1] == spaced:
        return tokens
    return [(tokens[0][0], spaced, *tokens[0][2:]), *tokens[1:]]


def _closing(body: list[Token], opening: int) -> int:
    depth = 0
    for at in range(opening, len(body)):
        depth += (body[at][0] == "(") - (body[at][0] == ")")
        if depth == 0:
            return at
    return len(body)


def _stringified(tokens: list[Token]) -> str:
    parts = []
    for text, spaced, *_ in tokens:
        literal = '"' in text or "'" in text
        parts.append(" " * spaced + (show(text).replace("\\", "\\\\").replace('"', '\\"') if literal else text))
    return f'"{hide("".join(parts).lstrip())}"'


def _bracket(use: Use) -> Token:
    return ("(", False, *use.name[2:4], False)
