"""Lists the sentences that users see in i18n/LOCALE.json, keeping the translations already there."""

import ast
import json
import re
import sys
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from ..venice_sim_plugin.core.base.about import ROOT
from ..venice_sim_plugin.core.base.translation import BETWEEN_SENTENCES, FIELD, FOLDER

# All prose in these is shown. Elsewhere it may go into a file or a prompt, and only messages count.
_INTERFACE = ("processing_algorithms", "gui", "settings.py", "columns.py", "dependencies.py", "summary.py")
_PAGES = ("dossier.py", "inner_pages.py", "overlay.py")
_MESSAGES = ("InputError", "Estimated", "info", "warn", "message", "remedy", "fault", "_say")
_PROSE = re.compile(r"(\d\. )?[A-Z]( ?[a-z]|[A-Z]* \w)[^<>]*|(\{\d+\}|[A-Z'])[^<>]* [a-z]{2}[^<>]*")


def _texts(node: ast.AST, shown: bool) -> Iterator[str]:
    if isinstance(node, ast.JoinedStr) and shown:
        yield "".join(str(part.value) if isinstance(part, ast.Constant) else "{}" for part in node.values)
    elif isinstance(node, ast.Constant) and isinstance(node.value, str) and shown:
        yield node.value
    elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):  # a docstring
        name = (
            node.func
            if isinstance(node, ast.Call)
            else node.targets[0]
            if isinstance(node, ast.Assign)
            else None
        )
        message = name is not None and ast.unparse(name).rpartition(".")[2] in _MESSAGES
        for child in ast.iter_child_nodes(node):
            yield from _texts(child, shown or message)


def _help(module: ast.Module) -> Iterator[str]:
    """An algorithm's docstring is its help."""
    for node in module.body:
        if isinstance(node, ast.ClassDef) and "key, title" in ast.unparse(node):
            yield from (" ".join(part.split()) for part in (ast.get_docstring(node) or "").split("\n\n"))


def _numbered(sentence: str) -> str:
    numbers = count()
    return re.sub(r"\{\}", lambda _: f"{{{next(numbers)}}}", sentence)


def sentences() -> list[str]:
    found = []
    for path in sorted(
        [*ROOT.glob("processing_algorithms/**/*.py"), *ROOT.glob("venice_sim_plugin/**/*.py")]
    ):
        module = ast.parse(path.read_text("utf-8"))
        shown = not {path.name, path.parent.name}.isdisjoint(_INTERFACE) and path.name not in _PAGES
        for text in (*_help(module), *_texts(module, shown)):
            found += [_numbered(each.strip()) for each in BETWEEN_SENTENCES.split(text)[::2]]
    return list(dict.fromkeys(filter(_PROSE.fullmatch, found)))


def update(path: Path) -> None:
    known = json.loads(path.read_bytes()) if path.exists() else {}
    path.parent.mkdir(exist_ok=True)
    listed = {english: known.get(english, "") for english in sentences()}
    path.write_text(json.dumps(listed, ensure_ascii=False, indent=1) + "\n", "utf-8")
    print(f"{path}: {sum(map(bool, listed.values()))} of {len(listed)} sentences are translated.")
    for english, own in listed.items():
        if own and set(FIELD.findall(own)) != set(FIELD.findall(english)):
            print(f"The numbers in braces differ from those of: {english}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("Name a language, as in: ./dev strings it")
    update(FOLDER / f"{sys.argv[1]}.json")
