from ..shared import parameters as p
from ..shared.base import Values
from ..shared.step import Job, Step


class ExtractPlaces(Step):
    """Finds the places that people may visit: taverns, churches, shops, posts and so on. It adds the city's
    main landmarks, and your list of churches and squares.

    Each place gets a kind, opening hours and an access: public, private, members, vacant, or not a place. The
    column why gives the reason. Agents visit only the public ones, and those of their own community. You can
    edit all of this in the output.

    The published method makes every place public, and does not use the list of churches and squares.
    """

    key, title = "extractpois", "Extract places"
    inputs = (p.REGISTER, p.LANDMARKS)
    settings = ("places",)
    outputs = (
        p.Output("OUTPUT", "Places", p.POINT, "places", "place_id kind access why source_rows"),
        p.LEFT_OUT,
    )

    def compute(self, job: Job) -> Values:
        from ...api import extract_places

        result = extract_places(job.register(), landmarks=job.tables.get("LANDMARKS"), **job.common)
        return {"OUTPUT": result.places, "LEFT_OUT": result.left_out}
