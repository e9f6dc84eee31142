"""Single questions, outside any run: is the server there, and what is this person thinking?"""

from dataclasses import replace
from typing import Any

from ..base.errors import InputError
from ..base.feedback import SILENT, Feedback
from ..config.access import Access
from ..config.assumptions import Assumptions
from ..config.context import RunContext
from ..config.setting_specs import OFF
from ..config.settings import Settings
from ..config.vocabulary import LANGUAGE, Mode
from ..llm.calls import REMEDIES, Call, sentences
from ..llm.models import lasting, on_offer
from ..llm.prompts import THOUGHT_LETTERS
from ..llm.session import LlmSession, open_session
from ..runfile.call_rows import NO_ROOM
from ..runfile.reading import Run

# The person whose thought is asked for when a connection is tested.
_SOMEONE = {"name": "a stranger", "trade": "baker", "personality": "You are in good spirits."}


def check_connection(settings: Settings, access: Access | None = None, feedback: Feedback = SILENT) -> str:
    """Put one short question to each model that the settings use. Raises InputError if one does not answer.

    The text that it returns also names the server's models, and any day on which the chosen ones shut down.

    >>> check_connection(Settings(base_url="http://localhost:8080/v1"))
    """
    models = _models_in_use(settings)
    lines = []
    context = context_for_a_question(replace(settings, grounding=OFF), None, access, feedback)
    with open_session(context) as session:
        for model in models:
            call = session.prompts.thought(_SOMEONE, 8 * 3600, "keeping shop", "your shop", "shop", False)
            thought = answer_to(session, replace(call, model=model))
            lines.append(f"Connected. {session.records[-1].served_by or model} answers: {thought}")
        if any(record.failure == NO_ROOM for record in session.records):
            lines.append("The model reasons before it answers, so reckon with the estimate's extra tokens.")
        listed = session.models()

    for name, shutdown_date in listed:
        if name in models and shutdown_date:
            warning = f"{name} shuts down on {shutdown_date}. Choose another before then."
            lines.append(warning)
            feedback.warn(warning)
    offer = on_offer(listed)
    if offer:
        lines.append(offer)
    return "\n".join(lines)


def _models_in_use(settings: Settings) -> list[str]:
    """The chat models that a run would ask. If it would ask none, the one for choices and thoughts."""
    models = []
    if settings.mind == LANGUAGE:
        models.append(settings.model)
    if settings.personas_by == LANGUAGE and settings.persona_model not in models:
        models.append(settings.persona_model)
    return models or [settings.model]


def list_models(settings: Settings, access: Access | None = None, feedback: Feedback = SILENT) -> list[str]:
    """The names of the server's chat models that have no shutdown date, the newest first. It may list none.

    >>> list_models(Settings(base_url="http://localhost:11434/v1"))
    """
    with open_session(context_for_a_question(settings, None, access, feedback)) as session:
        return lasting(session.models())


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
    at_that_moment = "agent_id = ? AND start_s <= ? AND end_s > ?"
    events = run.rows("stays", at_that_moment, agent_id, seconds, seconds)
    events += run.rows("trips", at_that_moment, agent_id, seconds, seconds)
    if not events:
        raise InputError(f"The run has no agent {agent_id} at second {seconds:,}. Check the id and the time.")
    event = events[0]
    person = run.rows("agents", "agent_id = ?", agent_id)[0]
    on_detour = event["mode"] != Mode.ROUTINE

    settings = replace(settings, start=run.settings.start)
    users_files = assumptions.replaced if assumptions else {}
    its_city = {"city.toml": run.assumptions["city.toml"]}
    assumptions = Assumptions(texts=its_city | users_files, starts_from=run.starts_from)
    with open_session(context_for_a_question(settings, assumptions, access, feedback)) as session:
        call = session.prompts.thought(
            person, seconds, event["doing"], event["place"], event["place_kind"], on_detour
        )
        return answer_to(session, call), call.sources


def context_for_a_question(
    settings: Settings, assumptions: Assumptions | None, access: Access | None, feedback: Feedback
) -> RunContext:
    """The context for a question outside any run, which goes to the server and uses no recorded answer."""
    return RunContext(
        settings=settings,
        assumptions=assumptions or Assumptions(),
        access=replace(access or Access(), replay=None, offline=False),
        feedback=feedback,
    )


def answer_to(session: LlmSession, call: Call, most_letters: int = THOUGHT_LETTERS) -> str:
    """The text of the reply to a call that asks for one field."""
    only_field = call.schema["required"][0]
    return sentences(reply_to(session, call)[only_field], most_letters)


def reply_to(session: LlmSession, call: Call, wanted: str = "answer") -> dict[str, Any]:
    """The fields of the reply to one call. No reply is an InputError, which names what was `wanted`."""
    ((reply, failure),) = session.ask([call])
    if reply is None:
        remedy = REMEDIES.get(failure, "Try again, or try another model.")
        raise InputError(f"{call.model} at {session.settings.base_url} gave no {wanted}: {failure}. {remedy}")
    return reply
