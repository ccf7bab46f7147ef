"""Spells out, in a copy of the source, the idioms that mypyc compiles badly. The copy means the same."""

import ast
from collections import Counter
from collections.abc import Container, Mapping

from portlint.compiling.records import RUNTIME, Records

# mypyc takes `cached_property` for `property`, and would compute it at every use.
_CACHED = """
{name}_{owner}_known: bool = False
{name}_{owner}_value: {kind}

@property
def {name}(self) -> {kind}:
    if not self.{name}_{owner}_known:
        self.{name}_{owner}_value = self.{name}_{owner}_compute()
        self.{name}_{owner}_known = True
    return self.{name}_{owner}_value
"""


def _alternatives(node: ast.expr) -> list[ast.expr]:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitOr):
        return [*_alternatives(node.left), *_alternatives(node.right)]
    return [node]


def _is_keys(node: ast.expr) -> bool:
    return isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.func.attr == "keys"


class _Rewriter(ast.NodeTransformer):
    def __init__(self, module: str, compiled: Container[str], records: Records, generators: set[str]) -> None:
        self._module = module
        self._compiled = compiled
        self._imported: dict[str, str] = {}  # the compiled modules that it names, by the names that it uses
        self._classes: dict[str, ast.ImportFrom] = {}  # of those modules, by their new names
        self._records = records
        self._generators = generators
        self._needed = {"typing"}

    def visit_Module(self, node: ast.Module) -> ast.Module:
        self.generic_visit(node)
        stores = (each for each in ast.walk(node) if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store))
        assigned = Counter(each.id for each in stores)
        node.body = [_made_final(single, assigned) for each in node.body for single in _one_by_one(each)]
        imports = (each for each in node.body if isinstance(each, ast.Import | ast.ImportFrom))
        first = next((node.body.index(each) + 1 for each in imports), 0)  # which may be that of `__future__`
        node.body[first:first] = [ast.Import([ast.alias(name)]) for name in sorted(self._needed)]
        node.body[first:first] = self._classes.values()
        # mypyc looks for the type of a NamedTuple's field among the globals.
        node.body.insert(first, ast.ImportFrom("builtins", [ast.alias("object")], 0))
        return node

    def visit_ImportFrom(self, node: ast.ImportFrom) -> list[ast.ImportFrom]:
        modules = ((alias.asname or alias.name, f"{node.module}.{alias.name}") for alias in node.names)
        self._imported.update((name, module) for name, module in modules if module in self._compiled)
        own = [alias for alias in node.names if node.module == "dataclasses" and alias.name in ("fields", "replace")]
        node.names = [alias for alias in node.names if alias not in own]
        return [each for each in (node, ast.ImportFrom(RUNTIME, own, 0)) if each.names]

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.ClassDef:
        self.generic_visit(node)
        self._needed |= self._records.write_out(self._module, node)
        for method in [each for each in node.body if isinstance(each, ast.FunctionDef)]:
            if method.returns and [ast.unparse(each) for each in method.decorator_list] == ["cached_property"]:
                cached = _CACHED.format(name=method.name, owner=node.name, kind=ast.unparse(method.returns))
                node.body += ast.parse(cached).body
                method.name, method.decorator_list = f"{method.name}_{node.name}_compute", []
        return node

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        """`module.Class` would be looked up by name at each use."""
        self.generic_visit(node)
        if not (isinstance(node.value, ast.Name) and node.value.id in self._imported and node.attr[0].isupper()):
            return node
        name = f"{node.value.id}__{node.attr}"
        self._classes[name] = ast.ImportFrom(self._imported[node.value.id], [ast.alias(node.attr, name)], 0)
        return ast.Name(name, node.ctx)

    def visit_Call(self, node: ast.Call) -> ast.expr:
        """`isinstance(x, A | B)` would make the union anew each time, and `map` would call through the interpreter."""
        self.generic_visit(node)
        match node:
            case ast.Call(func=ast.Name(id="isinstance"), args=[_, ast.BinOp() as union]):
                node.args[1] = ast.Tuple(_alternatives(union), ast.Load())
            case ast.Call(
                func=ast.Name(id="any" | "all" | "list" as consumer),
                args=[ast.Call(func=ast.Name(id="map"), args=[ast.Name() | ast.Attribute() as function, items])],
            ):
                item = f"item_{node.lineno}_{node.col_offset}"
                loop = f"{ast.unparse(function)}({item}) for {item} in ({ast.unparse(items)})"
                return ast.parse(f"[{loop}]" if consumer == "list" else f"{consumer}({loop})", mode="eval").body
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.BinOp:
        """`frozenset & keys` gives a set, though it is typed as a frozenset. The other way round it is typed right."""
        self.generic_visit(node)
        if (
            _is_keys(node.right)
            and not _is_keys(node.left)
            and isinstance(node.op, ast.BitAnd | ast.BitOr | ast.BitXor)
        ):
            node.left, node.right = node.right, node.left
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.Compare:
        """mypyc 2.5 fails on `x in (a, *b)`, and its `x in generator()` fails when it is run."""
        self.generic_visit(node)
        last = node.comparators[-1]
        is_starred = isinstance(last, ast.Tuple | ast.List) and ast.Starred in map(type, last.elts)
        is_generator = isinstance(last, ast.Call) and ast.unparse(last.func).rpartition(".")[2] in self._generators
        if isinstance(node.ops[-1], ast.In | ast.NotIn) and (is_starred or is_generator):
            node.comparators[-1] = ast.Call(ast.Name("iter", ast.Load()), [last], [])
        return node


def _one_by_one(statement: ast.stmt) -> list[ast.stmt]:
    """`A, B = 1, 2` as two assignments."""
    match statement:
        case ast.Assign(targets=[ast.Tuple(elts=names)], value=ast.Tuple(elts=values)):
            return [ast.Assign([name], value) for name, value in zip(names, values, strict=True)]
    return [statement]


def _made_final(statement: ast.stmt, assigned: Counter[str]) -> ast.stmt:
    """Only a constant that is marked so is compiled in; others are looked up by name."""
    match statement:
        case ast.Assign(targets=[ast.Name(id=name) as target]) if name.isupper() and assigned[name] == 1:
            return ast.AnnAssign(target, ast.Name("typing.Final", ast.Load()), statement.value, 1)
    return statement


def rewritten(sources: Mapping[str, str]) -> dict[str, str]:
    """Both are texts by the name of their module."""
    originals = {module: ast.parse(text) for module, text in sources.items()}
    functions = (each for tree in originals.values() for each in ast.walk(tree) if isinstance(each, ast.FunctionDef))
    generators = {each.name for each in functions if {ast.Yield, ast.YieldFrom} & set(map(type, ast.walk(each)))}
    records = Records(originals)
    trees = {
        module: _Rewriter(module, sources, records, generators).visit(ast.parse(text))
        for module, text in sources.items()
    }
    return {module: ast.unparse(ast.fix_missing_locations(tree)) for module, tree in trees.items()}
