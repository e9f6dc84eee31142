"""Follows the links in the panel's pages: to a time, a person, a place, a scene or a piece of news."""

from urllib.parse import parse_qsl

from qgis.PyQt.QtCore import QUrl

from .player import Player


def follow_link(link: QUrl, player: Player) -> None:
    """Take the map to the link's time, or show what else it names."""
    query = dict(parse_qsl(link.query(QUrl.ComponentFormattingOption.FullyEncoded)))
    if "person" in query:
        player.ask_for_person(query["person"])
    elif "place" in query:
        player.place_asked_for.emit(query["place"])
    elif "scene" in query:
        player.ask_for_scene(query["scene"], int(link.fragment()))
    elif "item" in query:
        player.item_asked_for.emit(query["item"])
    else:
        player.seek(int(link.fragment()))
