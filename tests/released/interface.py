"""What docs/architecture.md calls public, a line for each thing that a program may rely on.

To record a release: python -m tests.released.interface > tests/released/interface-VERSION.txt
"""

import ast
from pathlib import Path

from django.urls import URLResolver, get_resolver

import rules.engine
from marchen.cli.parser import build_parser
from marchen.config import Config
from marchen.startup import prepare
from rules.games.registry import GAMES


def routes(patterns, prefix="/"):
    for each in patterns:
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, f"{prefix}{each.pattern}")
        else:
            yield f"route {prefix}{each.pattern} {each.name}"


def flags():
    [commands] = build_parser()._subparsers._group_actions
    for name, command in commands.choices.items():
        for action in command._actions:
            yield from (f"command {name} {flag}" for flag in action.option_strings or [action.dest])


def members(kind, classes):
    """A class's own body, and those of its bases in the same module."""
    bases = (classes.get(ast.unparse(base).partition("[")[0]) for base in kind.bases)
    return [*kind.body, *(node for base in bases if base for node in members(base, classes))]


def definitions(body, owner):
    """A positional argument is listed with its place, so that a new order shows as a loss."""
    classes = {node.name: node for node in body if isinstance(node, ast.ClassDef)}
    for node in body:
        if isinstance(node, ast.Assign | ast.AnnAssign):
            target = node.target if isinstance(node, ast.AnnAssign) else node.targets[0]
            name = ast.unparse(target)
        else:
            name = getattr(node, "name", "_")
        if name.startswith("_") and name != "__init__":
            continue
        yield f"{owner}.{name}"
        if isinstance(node, ast.ClassDef):
            yield from definitions(members(node, classes), f"{owner}.{name}")
        elif isinstance(node, ast.FunctionDef):
            for place, argument in enumerate(node.args.args):
                if argument.arg not in {"self", "cls"}:
                    yield f"{owner}.{name}({place}: {argument.arg})"
            yield from (f"{owner}.{name}({argument.arg})" for argument in node.args.kwonlyargs)


def engine():
    root = Path(rules.engine.__file__).parents[2]
    for path in [*(root / "rules/engine").rglob("*.py"), root / "rules/games/registry.py"]:
        module = ".".join(path.relative_to(root).with_suffix("").parts)
        yield from definitions(ast.parse(path.read_text(encoding="utf-8")).body, module)


def games():
    for slug, game in GAMES.items():
        yield from (f"option {slug} {name}" for name in game.options.model_fields)
        yield from (f"procedure {slug} {name}" for name in game.procedures)


def public_interface():
    settings = (f"setting {name}" for name in Config.model_fields)
    return {*routes(get_resolver().url_patterns), *flags(), *settings, *engine(), *games()}


if __name__ == "__main__":
    prepare(database=False)
    print(*sorted(public_interface()), sep="\n")
