"""Fetches the real data, when the user asks. `downloads.toml` lists the files, and the hash of each."""

import hashlib
import tomllib
import urllib.request
from collections.abc import Callable, Mapping
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.parse import quote

from ..base.about import DATA
from ..base.errors import InputError
from ..base.feedback import SILENT, Feedback
from ..base.files import replacing
from ..base.guard import Target, guard
from ..base.output_kinds import Kind
from ..config.folders import download_folder

MANIFEST = DATA / "downloads.toml"
_PUBLISHED = Kind("the published file")  # a file of its name that differs from it is the user's work
_TIMEOUT_S = 60
_BYTES_AT_ONCE = 65_536
# Returns the body at a URL, reporting progress; raises OSError if it cannot.
Fetch = Callable[[str, Feedback], bytes]


def origin() -> str:
    """A statement of whose the data is. Users are told this before they download it."""
    return str(_read_manifest()["origin"])


def blob_hash(content: bytes) -> str:
    """The hash by which Git knows a file with this content, as `git hash-object` gives it."""
    header = f"blob {len(content)}\0".encode()
    return hashlib.sha1(header + content, usedforsecurity=False).hexdigest()


def _fetch_with_urllib(url: str, feedback: Feedback) -> bytes:
    """The `Fetch` that is used outside QGIS."""
    body = bytearray()
    with urllib.request.urlopen(url, timeout=_TIMEOUT_S) as reply:  # nosec B310
        size = int(reply.headers.get("Content-Length") or 0)
        while part := reply.read(_BYTES_AT_ONCE):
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
    """Fetch those files of the real data that are not yet in `folder`, and return the folder.

    By default the folder is the one in which `run` looks. `base_url` names a mirror: a server with the
    same paths. `fetch` is the function that gets the bytes at an address, and `feedback` takes the
    messages and the progress.

    >>> run("run.gpkg", data=download_data())
    """
    folder = Path(folder) if folder else download_folder()
    manifest = _read_manifest()
    base_url = (base_url or manifest["base_url"]).rstrip("/")
    if not base_url.startswith(("https://", "http://")):
        raise InputError(
            f"The mirror '{base_url}' is not a web address. Start it with https://, or leave it empty."
        )
    files = manifest["files"]
    lacking = [file for file in files if not _is_in_folder(file, folder)]
    guard([Target(folder / file["name"], _PUBLISHED) for file in lacking])

    feedback.info(manifest["origin"])
    for index, file in enumerate(files):
        file_feedback = feedback.part(index / len(files), (index + 1) / len(files))
        file_feedback.progress(0)
        target = folder / file["name"]
        if file not in lacking:
            feedback.info(f"{target.name} is already here.")
            continue
        feedback.info(f"Fetching {target.name}. {file['credit']}.")
        content = _fetch_and_verify(file, base_url, fetch, file_feedback)
        with replacing(target, _PUBLISHED) as draft:
            draft.write_bytes(content)
    return folder


def _read_manifest() -> dict[str, Any]:
    return tomllib.loads(MANIFEST.read_text(encoding="utf-8"))


def _is_in_folder(file: Mapping[str, str], folder: Path) -> bool:
    """Whether the folder holds a file of the manifest, unchanged."""
    path = folder / file["name"]
    return path.is_file() and blob_hash(path.read_bytes()) == file["blob"]


def _fetch_and_verify(file: Mapping[str, str], base_url: str, fetch: Fetch, feedback: Feedback) -> bytes:
    """The content of a file of the manifest. It is refused unless it has the hash that is listed."""
    url = f"{base_url}/{file['repository']}/{file['commit']}/{quote(file['path'])}"
    try:
        content = fetch(url, feedback)
    except (OSError, HTTPException) as error:
        raise InputError(
            f"{Path(file['name']).name} could not be fetched from {url} ({error}). Check your connection "
            "and proxy settings, then try again: files already fetched are kept."
        ) from error
    if blob_hash(content) != file["blob"]:
        raise InputError(
            f"What came from {url} is not the expected file, so it was not kept. "
            "The transfer was cut short, or a proxy or sign-in page answered instead. "
            "Try again, or from another network."
        )
    return content
