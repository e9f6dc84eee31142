"""An OpenAI-compatible server on loopback, for tests and benchmarks. The prompt fixes its answer."""

import json
import random
import re
import threading
import time
import zlib
from collections import Counter
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, NamedTuple

Request = dict[str, Any]
_DIMENSIONS = 64  # of an embedding
ROUTINE = [("05:00", "08:00", "HOME"), ("08:00", "17:00", "SHOP"), ("17:00", "22:00", "FREE_TIME")]
STORY = {
    "title": "A supper",
    "from": "18:00",
    "until": "21:00",
    "roles": [
        {"name": "host", "count": "1", "invented": "no", "lives_with": "", "trade": ""},
        {"name": "guest", "count": "2", "invented": "no", "lives_with": "", "trade": ""},
        {"name": "maid", "count": "1", "invented": "yes", "lives_with": "host", "trade": ""},
    ],
    "rooms": ["hall", "kitchen"],
    "things": [{"name": "soup", "at": "kitchen", "is": "cold"}],
    "milestones": [
        {
            "name": "cook",
            "who": "maid",
            "at": "kitchen",
            "minutes": "20",
            "sets": [{"thing": "soup", "is": "hot"}],
        },
        {
            "name": "sup",
            "who": "host",
            "at": "hall",
            "minutes": "30",
            "needs": ["guest"],
            "requires": [{"thing": "soup", "is": "hot"}],
        },
        {"name": "wash up", "who": "maid", "at": "kitchen", "minutes": "10", "after": ["sup"]},
    ],
}


class Reply(NamedTuple):
    """What the server sends back."""

    body: Any
    status: int = 200
    headers: tuple[tuple[str, str], ...] = ()


def prompt(request: Request) -> str:
    """The text that a request puts to the model."""
    return str(request["messages"][-1]["content"])


def says(content: Any, finish_reason: str = "stop", **more: Any) -> Reply:
    """A chat reply with this content. A dictionary is sent as JSON."""
    text = json.dumps(content) if isinstance(content, dict) else content
    choice = {"finish_reason": finish_reason, "message": {"role": "assistant", "content": text, **more}}
    return Reply(
        {"model": "fake", "choices": [choice], "usage": {"prompt_tokens": 200, "completion_tokens": 20}}
    )


def fails(status: int, message: str = "", *headers: tuple[str, str], **more: Any) -> Reply:
    """An error, as OpenAI's servers word it."""
    return Reply({"error": {"message": message, **more}}, status, headers)


def embedded(texts: list[str]) -> Reply:
    """A vector for each text, which counts its words, so that texts that share words lie close."""
    data = []
    for index, text in enumerate(texts):
        counts = Counter(zlib.crc32(word.encode()) % _DIMENSIONS for word in re.findall(r"\w+", text.lower()))
        data.append({"index": index, "embedding": [float(counts[axis]) for axis in range(_DIMENSIONS)]})
    return Reply({"data": data, "usage": {"prompt_tokens": 10 * len(texts)}})


def _social_reply(text: str, chance: random.Random) -> dict[str, Any] | None:
    """The reply to a prompt of social life, or None for any other. It tells all news, and says yes."""
    numbers = re.findall(r"^(\d+)\. ", text, re.MULTILINE)
    said = f"Words {chance.randrange(10**6)}."
    willing = re.findall(r"^(\d+)\. (?:Say yes|Go to|Call on)", text, re.MULTILINE)
    replies: dict[str, dict[str, Any]] = {  # by the first field that the prompt asks for
        "lines": {"lines": [said, "Indeed."], "refused": "no", "told": numbers, "feeling": "good"},
        "words": {"words": said, "choice": willing[0] if willing else "1"},
        "importance": {"importance": [str(chance.randint(3, 10)) for _ in numbers]},
        "questions": {"questions": ["Whom do I talk with?", "Where do I go?", "What is the news?"]},
        "insight": {"insight": said, "evidence": numbers[:2], "feeling": "good"},
        "parts": {"parts": [{"what": f"Part {n}.", "actions": ["begin", "go on"]} for n in numbers]},
        "answer": {"answer": said},
        "intentions": {"intentions": [{"to": "A", "at": "17:30", "why": said, "memories": numbers[:1]}]},
        "title": STORY,
    }
    return next((reply for field, reply in replies.items() if f'only, with "{field}"' in text), None)


def sensible(request: Request) -> Reply:
    """A fitting reply to any of the built-in prompts. Each is known by the fields that it asks for."""
    if "input" in request:
        return embedded(request["input"])
    text = prompt(request)
    chance = random.Random(text)
    if social := _social_reply(text, chance):
        return says(social)
    if '"archetypes"' in text:
        kinds = [{"name": f"Kind {number}", "description": f"Is of kind {number}."} for number in range(15)]
        return says({"archetypes": kinds})
    if '"routine"' in text:
        blocks = [dict(zip(("start", "end", "label"), block, strict=True)) for block in ROUTINE]
        return says({"personality": f"Character {chance.randrange(10**6)}.", "routine": blocks})
    return says(_thought_and_choice(text, chance))


def _thought_and_choice(text: str, chance: random.Random) -> dict[str, str]:
    """A thought and, if the prompt offers a detour, a choice. One time in twenty, that is left to chance."""
    answer = {"thought": f"Thought {chance.randrange(10**6)}."}
    if options := re.findall(r"^(\d+)\. (?:Go to|Stay)", text, re.MULTILINE):
        stay = re.findall(r"^(\d+)\. Stay", text, re.MULTILINE)[0]
        answer["choice"] = chance.choice(options) if chance.random() < 0.05 else stay
    return answer


class FakeModel(ThreadingHTTPServer):
    """The server, for a `with` block. It keeps each request with its headers, and the time taken."""

    request_queue_size = 256

    def __init__(self, answer: Callable[[Request], Reply] = sensible) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answer = answer
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.models: list[dict[str, Any]] | None = None  # what it lists; None for no such address
        self.requests: list[Request] = []
        self.seconds: list[float] = []

    def __enter__(self) -> "FakeModel":
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()

    def handle_error(self, *_: object) -> None:
        """Ignore it: clients hang up on a slow reply."""


class _Handler(BaseHTTPRequestHandler):
    server: FakeModel
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        start = time.perf_counter()
        self.server.requests.append(request | {"headers": self.headers, "path": self.path})
        reply = self.server.answer(request)
        self.server.seconds.append(time.perf_counter() - start)
        self._send(reply)

    def do_GET(self) -> None:
        models = self.server.models
        self._send(fails(404) if models is None else Reply({"object": "list", "data": models}))

    def _send(self, reply: Reply) -> None:
        body = (reply.body if isinstance(reply.body, str) else json.dumps(reply.body)).encode()
        self.send_response(reply.status)
        for header in (
            ("Content-Type", "application/json"),
            ("Content-Length", str(len(body))),
            *reply.headers,
        ):
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: object) -> None:
        """Log nothing."""
