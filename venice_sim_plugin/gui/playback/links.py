"""Follows the links in the panel's pages: to a time, a person or a place."""

from urllib.parse import parse_qsl

from qgis.PyQt.QtCore import QUrl

from .player import Player


def follow_link(link: QUrl, player: Player) -> None:
    """Take the map to the link's time, or show its person or its place."""
    query = dict(parse_qsl(link.query(QUrl.ComponentFormattingOption.FullyEncoded)))
    if "person" in query:
        player.ask_for_person(query["person"])
    elif "place" in query:
        player.place_asked_for.emit(query["place"])
    else:
        player.seek(int(link.fragment()))
