"""Works out where the words of an inner voice send someone, and records what they were taken to mean."""

import re

from ..base.text import fold
from ..engine.place import Place
from ..runfile.social_rows import VoiceRow
from .agent import SocialAgent
from .news_item import NewsItem
from .society import Society
from .story_lookup import StoryLookup

_ONLY_REMEMBERED = "so it is only remembered"


class Voices:
    """Interprets inner voices. The rules understand only where to go."""

    def __init__(self, society: Society, lookup: StoryLookup) -> None:
        self._society = society
        self._lookup = lookup

    def destination(self, agent: SocialAgent, voice: NewsItem, now_s: int) -> Place | None:
        """Return the place to which a voice sends an agent. If there is none, record why."""
        if voice.place:
            return voice.place
        words = _padded_words(voice.text)
        if not self._society.habits.negations.isdisjoint(words.split()):
            self.record(
                agent, voice, now_s, f"not understood: the rules cannot follow a negation, {_ONLY_REMEMBERED}"
            )
            return None
        place = self._place_mentioned(words, agent)
        if place is None:
            self.record(
                agent,
                voice,
                now_s,
                f"not understood: it names no place, goods or acquaintance, {_ONLY_REMEMBERED}",
            )
        return place

    def record(
        self, agent: SocialAgent, voice: NewsItem, now_s: int, meaning: str, place: Place | None = None
    ) -> None:
        """Record what a voice was taken to mean, and what came of it."""
        self._society.note(
            VoiceRow(
                agent_id=agent.agent_id,
                time_s=now_s,
                text=voice.text,
                meaning=meaning,
                place_id=place.place_id if place else "",
            )
        )

    def _place_mentioned(self, words: str, agent: SocialAgent) -> Place | None:
        """Return the place to which some words point an agent.

        That is the shop of an acquaintance whom they name, or else a place that they name by its label or its
        English name. The word "baker" is enough for a "baker's shop". Then come the words of intentions.toml,
        the last words of a church's or a square's name, goods, and "home".
        """
        for acquaintance in agent.inner.acquaintances:
            if _padded_words(agent.name_for(acquaintance)) in words:
                return self._lookup.as_guest(acquaintance.person.shops[0])
        for spoken, name in self._names():
            if _padded_words(spoken) in words:
                place = self._lookup.nearest(name, agent.person)
                if place:
                    return place
        if _padded_words("home") in words:
            return self._lookup.as_guest(agent.person.home)
        return None

    def _names(self) -> list[tuple[str, str]]:
        """Return each way of speaking of a place, with the name under which it is found."""
        society = self._society
        names = [(name.removesuffix("'s shop"), name) for name in society.world.city.spoken_names]
        if further_words := society.files.intentions.voice_words:
            for landmark in society.place_names.landmarks:
                if len(landmark.label.split()) > 2:  # such as "San Polo" for "Campo San Polo"
                    names.append((" ".join(landmark.label.split()[-2:]), landmark.place_id))
            names += further_words.items()
            names += [(custom.buys, name) for custom in society.customs if custom.buys for name in custom.to]
        return names


def _padded_words(text: str) -> str:
    """Return a text's words with a space on either side of each, so that `in` finds only whole words."""
    words = re.findall(r"\w+", fold(text))
    return f" {' '.join(words)} "
