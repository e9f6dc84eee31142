"""Fetches the real data, when the user asks."""

import hashlib
import tomllib
import urllib.request
from collections.abc import Callable
from http.client import HTTPException
from pathlib import Path
from urllib.parse import quote

from ..base.about import DATA
from ..base.errors import InputError
from ..base.feedback import SILENT, Feedback
from ..base.files import replacing
from ..base.guard import Target, guard
from ..base.output_kinds import Kind
from ..config.folders import download_folder

MANIFEST = DATA / "downloads.toml"
_PUBLISHED = Kind("the published file")  # one of its name that differs from it is the user's work
# Returns the body at a URL, reporting progress; raises OSError if it cannot.
Fetch = Callable[[str, Feedback], bytes]


def origin() -> str:
    """Whose the data is. Users are told this before they download it."""
    return str(tomllib.loads(MANIFEST.read_text(encoding="utf-8"))["origin"])


def blob_hash(content: bytes) -> str:
    """What `git hash-object` gives."""
    return hashlib.sha1(b"blob %d\0" % len(content) + content, usedforsecurity=False).hexdigest()


def _is_here(path: Path, blob: str) -> bool:
    return path.is_file() and blob_hash(path.read_bytes()) == blob


def _fetch_with_urllib(url: str, feedback: Feedback) -> bytes:
    body = bytearray()
    with urllib.request.urlopen(url, timeout=60) as reply:  # nosec B310
        size = int(reply.headers.get("Content-Length") or 0)
        while part := reply.read(1 << 16):
            body += part
            feedback.progress(min(1, len(body) / size) if size else 0)
    return bytes(body)


def download_data(
    folder: str | Path | None = None,
    *,
    base_url: str | None = None,
    fetch: Fetch = _fetch_with_urllib,
    feedback: Feedback = SILENT,
) -> Path:
    """Fetch the files that are not yet in `folder`, and return the folder. `base_url` names a mirror.

    >>> run("run.gpkg", data=download_data())
    """
    folder = Path(folder) if folder else download_folder()
    listing = tomllib.loads(MANIFEST.read_text(encoding="utf-8"))
    base_url = (base_url or listing["base_url"]).rstrip("/")
    if not base_url.startswith(("https://", "http://")):
        raise InputError(
            f"The mirror '{base_url}' is not a web address. Start it with https://, or leave it empty."
        )
    lacking = [file for file in listing["files"] if not _is_here(folder / file["name"], file["blob"])]
    guard([Target(folder / file["name"], _PUBLISHED) for file in lacking])
    feedback.info(listing["origin"])
    for number, file in enumerate(listing["files"]):
        part = feedback.part(number / len(listing["files"]), (number + 1) / len(listing["files"]))
        part.progress(0)
        target = folder / file["name"]
        if file not in lacking:
            feedback.info(f"{target.name} is already here.")
            continue
        feedback.info(f"Fetching {target.name}. {file['credit']}.")
        url = f"{base_url}/{file['repository']}/{file['commit']}/{quote(file['path'])}"
        try:
            content = fetch(url, part)
        except (OSError, HTTPException) as error:
            raise InputError(
                f"{target.name} could not be fetched from {url} ({error}). Check your connection and proxy "
                "settings, then try again: files already fetched are kept."
            ) from error
        if blob_hash(content) != file["blob"]:
            raise InputError(
                f"What came from {url} is not the expected file, so it was not kept. "
                "The transfer was cut short, or a proxy or sign-in page answered instead. "
                "Try again, or from another network."
            )
        with replacing(target, _PUBLISHED) as draft:
            draft.write_bytes(content)
    return folder
