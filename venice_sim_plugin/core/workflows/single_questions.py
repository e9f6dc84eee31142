"""Single questions, outside any run: is the server there, and what is this person thinking?"""

from dataclasses import replace

from ..base.errors import InputError
from ..base.feedback import SILENT, Feedback
from ..config.access import Access
from ..config.assumptions import Assumptions
from ..config.settings import Settings
from ..llm.calls import REMEDIES, Call, sentences
from ..llm.models import lasting, on_offer
from ..llm.prompts import THOUGHT_LETTERS
from ..llm.session import Asker, asking
from ..runfile.call_rows import NO_ROOM
from ..runfile.reading import Run

_SOMEONE = {"name": "a stranger", "trade": "baker", "personality": "You are in good spirits."}


def check_connection(settings: Settings, access: Access | None = None, feedback: Feedback = SILENT) -> str:
    """Put one short question to each model that the settings use. Raises InputError if one does not answer.

    The text that it returns also names the server's models, and any day on which the chosen ones shut down.

    >>> check_connection(Settings(base_url="http://localhost:8080/v1"))
    """
    models = [settings.model] * (settings.mind == "language" or not settings.uses_language)
    models += [settings.persona_model] * (settings.personas_by == "language")
    lines = []
    with asking(afresh(access), replace(settings, grounding="off"), Assumptions(), feedback) as asker:
        for model in dict.fromkeys(models):
            call = asker.prompts.thought(_SOMEONE, 8 * 3600, "keeping shop", "your shop", "shop", False)
            thought = answer_to(asker, replace(call, model=model))
            lines.append(f"Connected. {asker.records[-1].served_by or model} answers: {thought}")
        if any(record.failure == NO_ROOM for record in asker.records):
            lines.append("The model reasons before it answers, so reckon with the estimate's extra tokens.")
        listed = asker.models()
    for name, shutdown_date in listed:
        if name in models and shutdown_date:
            lines.append(f"{name} shuts down on {shutdown_date}. Choose another before then.")
            feedback.warn(lines[-1])
    return "\n".join(filter(None, [*lines, on_offer(listed)]))


def list_models(settings: Settings, access: Access | None = None, feedback: Feedback = SILENT) -> list[str]:
    """The names of the server's chat models that have no shutdown date, the newest first. It may list none.

    >>> list_models(Settings(base_url="http://localhost:11434/v1"))
    """
    with asking(afresh(access), settings, Assumptions(), feedback) as asker:
        return lasting(asker.models())


def think_aloud(
    run: Run,
    agent_id: str,
    seconds: int,
    *,
    settings: Settings,
    assumptions: Assumptions | None = None,
    access: Access | None = None,
    feedback: Feedback = SILENT,
) -> tuple[str, str]:
    """A model's thought for one person at one moment, and the sources shown to it. The run is unchanged.

    >>> think_aloud(read_run("run.gpkg"), "M-X-00085", 8 * 3600, settings=Settings(model="llama3.2"))
    """
    where = "agent_id = ? AND start_s <= ? AND end_s > ?"
    found = [
        row for table in ("stays", "trips") for row in run.rows(table, where, agent_id, seconds, seconds)
    ]
    if not found:
        raise InputError(f"The run has no agent {agent_id} at second {seconds:,}. Check the id and the time.")
    person, now = run.rows("agents", "agent_id = ?", agent_id)[0], found[0]
    settings = replace(settings, start=run.settings.start)
    with asking(afresh(access), settings, assumptions or Assumptions(), feedback) as asker:
        facts = now["doing"], now["place"], now["place_kind"], now["mode"] != "ROUTINE"
        call = asker.prompts.thought(person, seconds, *facts)
        return answer_to(asker, call), call.sources


def afresh(access: Access | None) -> Access:
    return replace(access or Access(), replay=None, offline=False)


def answer_to(asker: Asker, call: Call, longest: int = THOUGHT_LETTERS) -> str:
    """The reply's one field."""
    ((answer, failure),) = asker.ask([call])
    if answer is None:
        remedy = REMEDIES.get(failure, "Try again, or try another model.")
        raise InputError(f"{call.model} at {asker.settings.base_url} gave no answer: {failure}. {remedy}")
    return sentences(answer[call.schema["required"][0]], longest)
