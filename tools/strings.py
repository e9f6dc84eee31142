"""Lists the texts to translate in i18n/, as files for Qt Linguist.

Qt's own pylupdate5 cannot do this. It misses a `tr` inside an f-string or an HTML template, and the labels
that the core declares without Qt.
"""

import argparse
import ast
import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

import jinja2

from ..venice_sim_plugin.core.base.about import ROOT
from ..venice_sim_plugin.core.base.dependencies import ONLY_FOR
from ..venice_sim_plugin.core.config.columns import ROLES
from ..venice_sim_plugin.core.config.settings import SPECS
from ..venice_sim_plugin.layers.translation import CONTEXT, FOLDER, has_same_fields

TEMPLATE = FOLDER / "venice_sim.ts"
_HEADER = '<?xml version="1.0" encoding="utf-8"?>\n<!DOCTYPE TS>\n'


def texts() -> list[str]:
    """Every text to translate, in alphabetical order, so that moving code changes no file."""
    return sorted({*_texts_in_code(), *_texts_in_templates(), *_texts_of_the_core()} - {""})


def _texts_in_code() -> Iterator[str]:
    """The literal of each call of `tr` in the plugin's Python."""
    for path in [*ROOT.glob("processing_algorithms/**/*.py"), *ROOT.glob("venice_sim_plugin/**/*.py")]:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            match node:
                case ast.Call(func=ast.Name(id="tr"), args=[ast.Constant(value=str(text))]):
                    yield text


def _texts_in_templates() -> Iterator[str]:
    """The literal of each call of `tr` in the panel's HTML."""
    parser = jinja2.Environment(autoescape=True)
    for path in ROOT.glob("templates/panel/*.html"):
        for call in parser.parse(path.read_text("utf-8")).find_all(jinja2.nodes.Call):
            match call:
                case jinja2.nodes.Call(
                    node=jinja2.nodes.Name(name="tr"), args=[jinja2.nodes.Const(value=text)]
                ):
                    yield text


def _texts_of_the_core() -> Iterator[str]:
    """The labels that the core declares, and that are translated where shown, as in `tr(spec.label)`."""
    for spec in SPECS.values():
        yield spec.label
        yield spec.help
    for role in ROLES.values():
        yield role.label
    yield from ONLY_FOR.values()


def write_template(path: Path = TEMPLATE) -> None:
    """Write the list of texts, with no translations."""
    _write(path, Element("TS", version="2.1"), {})


def update_language(locale: str, folder: Path = FOLDER) -> Path:
    """Make or update a language's file, and say how far it has come. Its translations are kept."""
    path = folder / f"venice_sim_{locale}.ts"
    earlier_messages = {}
    if path.exists():
        for message in ElementTree.parse(path).iter("message"):
            earlier_messages[message.findtext("source", "")] = message
    messages = _write(path, Element("TS", version="2.1", language=locale), earlier_messages)

    translations = {text: message.findtext("translation", "") for text, message in messages.items()}
    translated = [text for text, translation in translations.items() if translation]
    print(f"{path}: {len(translated)} of {len(messages)} texts are translated.")
    for text in translated:
        if not has_same_fields(text, translations[text]):
            print(f"This stays English, since its translation has other fields in braces: {text}")
    return path


def _write(path: Path, root: Element, earlier_messages: dict[str, Element]) -> dict[str, Element]:
    """Write a .ts file, and return the message of each text in use.

    A translation whose text has gone is kept as "vanished", from which Linguist suggests one for its
    successor.
    """
    messages = {}
    for text in texts():
        messages[text] = earlier_messages[text] if text in earlier_messages else _untranslated(text)
        for translation in messages[text].iterfind("translation[@type='vanished']"):
            translation.set("type", "unfinished")  # its text is back

    context = SubElement(root, "context")
    SubElement(context, "name").text = CONTEXT
    context.extend(messages.values())
    for text, message in earlier_messages.items():
        if text not in messages and message.findtext("translation"):
            for translation in message.iterfind("translation"):
                translation.set("type", "vanished")
            context.append(message)

    ElementTree.indent(root)
    path.write_text(_HEADER + ElementTree.tostring(root, encoding="unicode") + "\n", "utf-8", newline="\n")
    return messages


def _untranslated(text: str) -> Element:
    message = Element("message")
    SubElement(message, "source").text = text
    SubElement(message, "translation", type="unfinished")
    return message


def main() -> None:
    """Write the template, or the file of the language that the command line names."""
    parser = argparse.ArgumentParser(prog="./dev strings", description="List the texts to translate.")
    parser.add_argument("locale", nargs="?", help="such as it or pt_BR; without it, the template is written")
    locale = parser.parse_args().locale
    if locale is None:
        write_template()
        print(TEMPLATE)
    elif re.fullmatch(r"[a-z]{2,3}([_@-]\w+)*", locale):
        update_language(locale)
    else:
        parser.error(f"'{locale}' is no locale. Write it as QGIS does, such as it or pt_BR.")


if __name__ == "__main__":
    main()
