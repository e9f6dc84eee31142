"""What people call the city's places in their memories and their talk."""

from functools import cache

from scipy.spatial import KDTree

from ..config.social_habits import Occasion
from ..engine.place import Place
from ..engine.world import World
from ..network.graph import as_xy
from ..register.names import short_name
from .agent import SocialAgent
from .memory import Subject, SubjectKind
from .mind import Meeting


class PlaceNames:
    """Names places. The register's own labels, such as "bottega", seldom tell one from another.

    So if it `describes` them, such a place is "the bread oven of Piero Rossi", or, where its keeper takes no
    part, "the bread oven by Campo San Polo".
    """

    def __init__(self, world: World, *, describes: bool) -> None:
        self._world = world
        self._describes = describes
        self.landmarks = [place for place in world.city.places if place.definite == place.label]
        points = as_xy([place.door.at for place in self.landmarks])
        self._landmark_tree = KDTree(points) if self.landmarks else None
        self.subject = cache(self._subject)

    def of(self, place: Place) -> str:
        """Return a place's name."""
        return self.subject(place).label

    def beside(self, place_name: str, person_name: str) -> str:
        """Return a place's name for a sentence that names a person, without naming them again as keeper."""
        return place_name.removesuffix(f" of {person_name}") if self._describes else place_name

    def where(self, meeting: Meeting, seen_by: SocialAgent | None = None) -> str:
        """Say where two agents meet, as an onlooker would, or in the words of one of them."""
        place = meeting.place
        if meeting.where_words:
            return meeting.where_words
        if not place:
            return "in the street"
        if seen_by is None:
            return f"at {self.of(place)}"
        if meeting.occasion == Occasion.HOME or place.place_id == seen_by.person.home.place_id:
            return "at home"
        if meeting.occasion == Occasion.WORK or place in seen_by.person.shops:
            return "at my work"
        return f"at {self.of(place)}"

    def landmark_near(self, point: complex) -> Place | None:
        """Return the nearest place that has a name of its own, such as a church or a square."""
        if self._landmark_tree is None:
            return None
        _metres, index = self._landmark_tree.query([point.real, point.imag])
        return self.landmarks[index]

    def _subject(self, place: Place) -> Subject:
        """Return a place as the subject of a memory."""
        return Subject(SubjectKind.PLACE, place.place_id, self._find_name(place))

    def _find_name(self, place: Place) -> str:
        if not (self._describes and self._world.city.has(place)) or place.definite == place.label:
            return place.label
        for seller in self._world.shops.staff.get(place, ()):
            if seller.keeps_shop:
                return f"{place.definite} of {short_name(seller.name)}"
        landmark = self.landmark_near(place.door.at)
        return f"{place.definite} by {landmark.label}" if landmark else place.definite
