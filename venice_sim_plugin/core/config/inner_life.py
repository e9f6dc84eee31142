"""The assumptions files that only social life reads, besides social.toml."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeVar

from .assumption_files import parse_toml
from .entries import Entry
from .intention_habits import IntentionHabits, parse_intentions
from .interview_wording import InterviewWording, parse_interview
from .status import StatusRules, parse_status
from .talk_habits import TalkHabits, parse_talk
from .thing_kinds import ThingKinds, parse_things

T = TypeVar("T")


class InnerLifeFiles(NamedTuple):
    """What each file says. Release 0.1.0 had none of them, and an empty file stands for that."""

    talk: TalkHabits
    intentions: IntentionHabits
    status: StatusRules
    things: ThingKinds
    interview: InterviewWording | None


def read_inner_life(texts: Mapping[str, str]) -> InnerLifeFiles:
    """Parse the files, whose `texts` are given by name. One that cannot be used raises InputError."""

    def read(name: str, parse: Callable[[Entry], T]) -> T:
        parsed, _warnings = parse_toml(name, texts[name], parse)  # these files tolerate no fault
        return parsed

    return InnerLifeFiles(
        talk=read("talk.toml", parse_talk),
        intentions=read("intentions.toml", parse_intentions),
        status=read("status.toml", parse_status),
        things=read("things.toml", parse_things),
        interview=read("interview.toml", parse_interview),
    )
