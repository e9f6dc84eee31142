"""Shows people who are in the rooms of a story's house."""

from collections import defaultdict

import numpy as np

from .playback import Frame

_RING_M = 1.6  # the radius of the ring in which those in one room are drawn


def spread_in_rooms(frame: Frame, room_ids: set[str]) -> Frame:
    """The frame for drawing, with those who share a room in a ring. The run has them on one point."""
    if not room_ids:
        return frame
    place_ids = frame.day.columns["place_id"][frame.rows].tolist()
    is_moving = frame.day.moving[frame.rows].tolist()
    agents_in_room = defaultdict(list)
    for agent, place_id in enumerate(place_ids):
        if place_id in room_ids and not is_moving[agent]:
            agents_in_room[place_id].append(agent)
    points = frame.points.copy()
    for agents in agents_in_room.values():
        if len(agents) > 1:
            points[agents] += _RING_M * np.exp(2j * np.pi * np.arange(len(agents)) / len(agents))
    return frame._replace(points=points)
