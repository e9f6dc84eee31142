"""One conversation as the rules write it."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from ..base.chance import keyed_stream
from ..config.gaps import filled
from ..config.intention_habits import Urge
from ..config.social_habits import Occasion, SocialHabits
from ..config.talk_habits import Exchange, TalkHabits
from ..config.vocabulary import RULES
from .agent import SocialAgent
from .memory import BAD, GOOD, NEUTRAL
from .mind import Line, Opinion, Talk, TalkCase, Telling
from .place_names import PlaceNames
from .standing import Etiquette, is_nameless
from .topics import Topics

_BUYING = "buying"  # the business with which a customer opens, in talk.toml
_ONE_TOPIC_IN_S = 4 * 60  # a talk has one more for each so much of its length
_MOST_TOPICS = 3
_NEVER_REFUSED = (Occasion.TABLE, Occasion.WALK)


class Repertoire(NamedTuple):
    """All that the rules draw on to write a conversation."""

    habits: SocialHabits
    talk: TalkHabits
    topics: Topics
    etiquette: Etiquette
    place_names: PlaceNames
    seed: int


class Dialogue:
    """Writes one conversation.

    Every line and every chance takes the next number from one random stream. So to add, drop or move a
    draw changes all that follows it in the conversation. A draw for something that the assumptions do not
    have, such as a quarrel, must not be made.
    """

    def __init__(self, case: TalkCase, repertoire: Repertoire) -> None:
        self._meeting = case.meeting
        self._tellable = case.tellable
        self._speaker = case.meeting.speaker
        self._listener = case.meeting.listener
        self._repertoire = repertoire
        self._habits = repertoire.habits
        self._etiquette = repertoire.etiquette
        stream = keyed_stream(repertoire.seed, f"talk {case.meeting.start_s}", self._speaker.agent_id)
        self._random = Random(stream)  # nosec B311
        self._lines: list[Line] = []
        self._said: set[Exchange] = set()
        self._opinions: list[Opinion] = []

    def write(self) -> Talk:
        """Write it from the greeting to the end: any business, then news, and then a quarrel or a chat."""
        meeting = self._meeting
        self._greet(self._speaker, if_acquainted="greeting", if_strangers="introduction")
        if self._listener_refuses():
            self._say(self._listener, "refusal")
            return Talk(self._lines, RULES, refused=True)
        self._greet(self._listener, if_acquainted="reply", if_strangers="introduced")
        self._state_business()
        told = self._tell_news()

        if meeting.occasion != Occasion.STREET:
            if self._quarrel():
                return Talk(self._lines, RULES, told=told, feeling=BAD)
            self._chat(has_news=bool(told))
        warms = self._happens(self._habits.chances["warms"] * meeting.sociability)
        feeling = GOOD if warms or meeting.business == Urge.AMENDS else NEUTRAL
        return Talk(self._lines, RULES, told=told, feeling=feeling, opinions=self._opinions)

    def _greet(self, agent: SocialAgent, *, if_acquainted: str, if_strangers: str) -> None:
        if self._meeting.are_acquainted:
            self._say(agent, if_acquainted)
        elif is_nameless(agent.person):
            self._say(agent, "nameless")
        elif agent.standing.name_abroad != agent.name:  # who is known by their household, and not by a trade
            sentences = self._habits.says[if_strangers]
            sentences = [line for line in sentences if "{trade}" not in line] or sentences
            self._say_one_of(agent, sentences, name=agent.standing.given_name)
        else:
            self._say(agent, if_strangers)

    def _listener_refuses(self) -> bool:
        meeting = self._meeting
        if meeting.is_sought or meeting.occasion in _NEVER_REFUSED or not self._lines:
            return False
        if not self._etiquette.manner(self._listener.standing, self._speaker.standing).may_decline:
            return False
        chance = self._habits.chances["refuses"]
        if self._listener.inner.dislikes(self._speaker):
            chance *= 2
        return self._happens(chance / self._listener.sociability)

    def _state_business(self) -> None:
        """Let a customer or a caller say what they have come for."""
        meeting = self._meeting
        if not meeting.is_sought:
            return
        has_spoken = self._raise_topic(self._speaker, opens=_BUYING if meeting.buying else meeting.business)
        if meeting.buying and not has_spoken:
            self._say(self._speaker, "custom")
            self._say(self._listener, "serving")

    def _tell_news(self) -> list[Telling]:
        """Draw which news is told, add its lines, and return it. A host always tells of their gathering."""
        told = []
        for telling in self._tellable:
            chance = self._habits.chances["tells"] * telling.teller.sociability * telling.interest
            if self._happens(chance) or telling.item.is_hosted_by(telling.teller):
                told.append(self._as_retold(telling))
        if self._repertoire.talk.most_offered:  # then two who know the same do not each tell it
            told = _each_item_once(told)
        for telling in told:
            teller, item = telling.teller, telling.item
            if item.own_words and teller in item.holders:
                self._lines.append(Line(teller, item.own_words))
            else:
                self._say(teller, "news", news=telling.text)
            hearer = self._meeting.other_than(teller)
            self._say(hearer, "stale" if item.is_known_to(hearer) else "surprise")
        return told

    def _as_retold(self, telling: Telling) -> Telling:
        """Let the teller perhaps make more of it than they heard. Whoever has it first tells it as it is."""
        can_grow = (
            telling.version + 1 < len(telling.item.versions) and telling.teller not in telling.item.holders
        )
        if can_grow and self._happens(self._repertoire.talk.garbles):
            return telling._replace(version=telling.version + 1)
        return telling

    def _quarrel(self) -> bool:
        """Let the two perhaps fall out, and return whether they did."""
        quarrels = self._repertoire.talk.quarrels
        speaker, listener = self._speaker, self._listener
        if quarrels is None or self._meeting.business == Urge.AMENDS:
            return False
        has_grudge = speaker.inner.dislikes(listener) or listener.inner.dislikes(speaker)
        if not self._happens(quarrels.chance * (quarrels.if_disliked if has_grudge else 1)):
            return False
        for one, other in ((speaker, listener), (listener, speaker)):
            if not (one.goes_alone and self._etiquette.manner(one.standing, other.standing).may_quarrel):
                return False
        exchange = quarrels.exchanges[int(self._random.random() * len(quarrels.exchanges))]
        words = {"other": self._address(speaker), "me": self._address(listener)}
        self._lines += [
            Line(speaker, filled(exchange.remark, words)),
            Line(listener, filled(exchange.reply, words)),
        ]
        return True

    def _chat(self, *, has_news: bool) -> None:
        """Let them raise topics in turn, for as long as they talk. Small talk serves where none fits."""
        meeting = self._meeting
        has_chatted = has_news or self._recommend_a_place()
        topic_count = min((meeting.end_s - meeting.start_s) // _ONE_TOPIC_IN_S, _MOST_TOPICS)
        if not (has_chatted or meeting.buying):
            topic_count = max(topic_count, 1)
        turn = self._listener if meeting.is_sought else self._speaker
        for _ in range(topic_count):
            other = meeting.other_than(turn)
            has_chatted |= self._raise_topic(turn) or self._raise_topic(other)
            turn = other
        if not (has_chatted or meeting.buying):
            self._say(self._speaker, "small_talk")
            self._say(self._listener, "agreement")

    def _raise_topic(self, agent: SocialAgent, opens: str = "") -> bool:
        """Let one of the two make a remark and the other reply, and return whether anything came to mind."""
        other = self._meeting.other_than(agent)
        bond = self._etiquette.bond(agent.standing, other.standing)
        found = self._repertoire.topics.draw(
            self._meeting, agent, bond, self._address, self._random, opens=opens, said=self._said
        )
        if found is None:
            return False
        self._lines += [Line(agent, found.remark), Line(other, found.reply)]
        if found.swaying and found.swaying.about:
            self._opinions.append(Opinion(agent, found.swaying.about, found.swaying.feeling))
        return True

    def _recommend_a_place(self) -> bool:
        """Let the speaker perhaps praise the place that they last liked, and return whether they did."""
        place = self._speaker.inner.liked_place
        if place is None or place is self._meeting.place:
            return False
        if not self._happens(self._habits.chances["recommends"] * self._speaker.sociability):
            return False
        has_other_topics = bool(self._repertoire.talk.topics)
        if has_other_topics and (
            place.place_id in self._listener.inner.attitudes or not self._listener.goes_alone
        ):
            return False
        subject = self._repertoire.place_names.subject(place)
        self._say(self._speaker, "recommendation", place=subject.label)
        if "thanks" in self._habits.says:
            self._say(self._listener, "thanks")
        self._opinions.append(Opinion(self._speaker, subject, GOOD))
        return True

    def _happens(self, chance: float) -> bool:
        """Draw whether something with this chance happens."""
        return self._random.random() < chance

    def _address(self, agent: SocialAgent) -> str:
        """Return what one of the two calls the other."""
        return self._etiquette.address(agent.standing, self._meeting.other_than(agent).standing)

    def _say(self, agent: SocialAgent, phrase: str, **blanks: str) -> None:
        """Add a line from the list named `phrase`: the one that status calls for, or else the usual."""
        manner = self._etiquette.manner(agent.standing, self._meeting.other_than(agent).standing)
        self._say_one_of(agent, manner.says.get(phrase, self._habits.says[phrase]), **blanks)

    def _say_one_of(self, agent: SocialAgent, sentences: Sequence[str], **blanks: str) -> None:
        if not sentences:
            return
        sentence = sentences[int(self._random.random() * len(sentences))]
        if "{" in sentence:
            about_them = {"name": agent.standing.name_abroad, "trade": agent.person.trade}
            sentence = filled(sentence, {**about_them, "other": self._address(agent), **blanks})
        self._lines.append(Line(agent, sentence))


def _each_item_once(tellings: list[Telling]) -> list[Telling]:
    """Keep only the first telling of an item that both would tell. It is told in the place of the second."""
    first_of_item = {telling.item: telling for telling in reversed(tellings)}
    return list(reversed(first_of_item.values()))
