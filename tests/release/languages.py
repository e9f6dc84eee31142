"""Makes translations for the tests, as a translator would with Qt's tools."""

import shutil
import subprocess
from xml.etree import ElementTree

import pytest

from venice_sim.tools import strings


def translate(folder, translations):
    """Write venice_sim_it.ts with these translations, by their English texts, and return its path."""
    path = strings.update_language("it", folder)
    document = ElementTree.parse(path)
    for message in document.iter("message"):
        if message.findtext("source") in translations:
            message.find("translation").text = translations[message.findtext("source")]
            message.find("translation").attrib.clear()
    document.write(path, "utf-8")
    return path


def compile_language(path):
    """Make the .qm file beside a .ts file, or skip the test if Qt's compiler is absent."""
    # Debian has a stub of that name even without the program.
    if (
        not shutil.which("lrelease")
        or subprocess.run(["lrelease", "-version"], capture_output=True).returncode
    ):
        pytest.skip("Qt's lrelease is not installed")
    subprocess.run(["lrelease", "-silent", path], check=True)
    return path.with_suffix(".qm")


def in_guillemets():
    """A language in which each text is the English one in guillemets."""
    return {text: f"«{text}»" for text in strings.texts()}
