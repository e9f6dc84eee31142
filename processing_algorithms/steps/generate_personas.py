"""The algorithm Generate personas."""

from ...venice_sim_plugin.layers import fitting
from ...venice_sim_plugin.layers.translation import tr
from ..shared import groups
from ..shared.algorithm import Values
from ..shared.declarations import ESTIMATE, POINT, TABLE, Input, Output
from ..shared.job import Job
from ..shared.step import Step


class GeneratePersonas(Step):
    """Invents an archetype, a personality and a routine for each merchant."""

    key = "generatepersonas"
    title = tr("Generate personas")
    toolbox_group = groups.STEPS
    help_text = tr(
        "Gives each merchant an archetype, a personality and a daily routine. All three are invented: none "
        "comes from the register. Rules make them, offline, unless you ask for a language model.\n"
        "The trade sets the hours, and the archetype moves them. A routine is text that you can edit:\n"
        "05:00-08:00 HOME; 08:00-18:00 SHOP; 18:00-22:00 HOME; 09:00-10:00 VISIT to church on sun\n"
        "Cells that are already filled in are kept. To give someone a new archetype, type it, clear the "
        "personality and the routine, and run this on the edited layer."
    )
    inputs = (
        Input(
            name="MERCHANTS",
            label=tr("Merchants"),
            geometry=TABLE,
            help=tr("From Resolve merchants, or edited personas."),
            fit=fitting.MERCHANTS,
        ),
    )
    settings_of = ("personas", "authors", "server")
    outputs = (
        Output(
            name="OUTPUT",
            label=tr("Personas"),
            geometry=POINT,
            style="agents",
            known_by=("agent_id", "archetype", "routine", "persona_by"),
        ),
        Output(
            name="CALLS",
            label=tr("Prompts and answers"),
            geometry=TABLE,
            known_by=("key", "prompt", "reply", "served_by"),
            by_default=False,
        ),
    )
    text_outputs = (ESTIMATE,)

    def compute(self, job: Job) -> Values:
        """Make the personas. The session with a language model is opened here, so as to return its calls."""
        from ...venice_sim_plugin.core.llm.session import open_session
        from ...venice_sim_plugin.core.population.personas import make_personas

        context = job.run_context()
        with open_session(context) as session:
            personas = make_personas(job.tables["MERCHANTS"], context, session)
            if session.used:
                job.feedback.info(f"{session.totals()} {session.cost()}")
            return {"OUTPUT": personas, "CALLS": session.calls()}
