"""Which configs take an `#if` arm."""

from collections.abc import Callable, Mapping

from portlint.knowledge.macros import INCLUDES_HIP_RUNTIME
from portlint.preprocess.arithmetic import evaluate
from portlint.preprocess.configs import Binding, Configs, choose
from portlint.preprocess.expand import Expander
from portlint.preprocess.lexer import show
from portlint.preprocess.macros import Macro, Token, tokenize
from portlint.preprocess.source import Arm, Outcome

Read = Callable[[str], Binding | None]  # None where nobody defines the name

_MOST_REMEMBERED = 12
_ON = Macro("", " 1")
_TRUE_OF_ANY_COMPILER = ("__has_builtin", "__has_attribute", "__has_cpp_attribute")


class _EveryName:
    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and name.isidentifier()


class Test:
    """One arm's condition as one config sees it. `agree` ends up holding the configs that see the same."""

    def __init__(
        self,
        arm: Arm,
        bit: int,
        configs: Configs,
        read: Read,
        finds_header: Callable[[str], bool],
        pretend: Mapping[str, Macro | None] | None = None,
    ) -> None:
        self.agree = configs.all
        self.consulted: dict[str, Macro | None] = {}
        self._arm, self._bit, self._configs = arm, bit, configs
        self._read, self._finds_header, self._pretend = read, finds_header, pretend or {}
        self.tokens: list[Token] = []
        self.taken = self._decide()

    def _decide(self) -> bool:
        arm = self._arm
        if arm.keyword == "else":
            return True
        if arm.keyword.endswith("def"):
            defined = bool(arm.words) and self.lookup(arm.words[0]) is not None
            return defined != arm.keyword.endswith("ndef")
        for known in arm.outcomes:
            if all(self.lookup(name) is macro for name, macro in known.consulted):
                self.tokens = known.tokens
                return known.taken
            self.agree, self.consulted = self._configs.all, {}
        self.tokens = self.expand(tokenize(arm.condition, arm.condition_start))
        taken = evaluate([token[0] for token in self.tokens], self._value) != 0
        if len(arm.outcomes) < _MOST_REMEMBERED and not any("__has_" in token[0] for token in self.tokens):
            arm.outcomes.append(Outcome(tuple(self.consulted.items()), self.tokens, taken))
        return taken

    def expand(self, tokens: list[Token]) -> list[Token]:
        return Expander(_EveryName(), self.lookup, in_condition=True).expand(tokens)

    def lookup(self, name: str) -> Macro | None:
        if name in self.consulted:
            return self.consulted[name]
        if name in self._pretend:
            macro = self._pretend[name]
        elif name == "__CUDACC__" and self._is_translated():
            macro = _ON
        elif (binding := self._read(name)) is not None:
            macro = self._choose(binding)
        else:
            macro = self._choose(((self._configs.switch_mask(name), _ON),))
        self.consulted[name] = macro
        return macro

    def _choose(self, binding: Binding) -> Macro | None:
        macro, same = choose(binding, self._bit)
        self.agree &= same
        return macro

    def _is_translated(self) -> bool:
        """HIPIFY turns `__CUDACC__` into `__HIPCC__` in CUDA source, which makes it true everywhere."""
        return not self._arm.source.mentions_hip and self._choose(self._read(INCLUDES_HIP_RUNTIME) or ()) is None

    def _value(self, name: str, operand: str | None) -> int:
        if operand is None:
            return 0
        if name == "defined":
            return operand.startswith("__has_") or self.lookup(operand) is not None
        target = self._configs.first(self._bit).target
        if name == "__has_builtin" and operand.startswith("__builtin_amdgcn_"):
            from portlint.knowledge.amdgpu import has_builtin

            self.agree &= self._configs.of_target[target]
            return has_builtin(operand, target) is not False
        if name == "__has_include":
            self.agree &= self._configs.amd if target.amd else self._configs.nvidia
            in_sdk = show(operand)[1:].startswith(("hip", "roc") if target.amd else ("cu", "nv"))
            return in_sdk or self._finds_header(show(operand))
        return name in _TRUE_OF_ANY_COMPILER
