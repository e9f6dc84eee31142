from ..shared import parameters as p
from ..shared.base import Values
from ..shared.step import Job, Step


class GeneratePersonas(Step):
    """Gives each merchant an archetype, a personality and a daily routine. All three are invented: none
    comes from the register. Rules make them, offline, unless you ask for a language model.

    The trade sets the hours, and the archetype moves them. A routine is text that you can edit:

    05:00-08:00 HOME; 08:00-18:00 SHOP; 18:00-22:00 HOME; 09:00-10:00 VISIT to church on sun

    Cells that are already filled in are kept. To give someone a new archetype, type it, clear the personality
    and the routine, and run this on the edited layer.
    """

    key, title = "generatepersonas", "Generate personas"
    inputs = (p.Input("MERCHANTS", "Merchants", [p.TABLE], "From Resolve merchants, or edited personas."),)
    settings = ("personas", "authors", "server")
    texts_out = ("ESTIMATE",)
    outputs = (
        p.Output("OUTPUT", "Personas", p.POINT, "agents", "agent_id archetype routine persona_by"),
        p.Output("CALLS", "Prompts and answers", p.TABLE, "", "key prompt reply served_by", by_default=False),
    )

    def compute(self, job: Job) -> Values:
        from ...venice_sim_plugin.core.config.context import RunContext
        from ...venice_sim_plugin.core.llm.session import open_session
        from ...venice_sim_plugin.core.population.personas import make_personas

        context = RunContext(access=job.access, **job.common)
        with open_session(context) as session:
            personas = make_personas(job.tables["MERCHANTS"], context, session)
            if session.used:
                job.feedback.info(f"{session.totals()} {session.cost()}")
            return {"OUTPUT": personas, "CALLS": session.calls()}
