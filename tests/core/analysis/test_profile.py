"""What a profile says of someone's rents, and of the link between their rows."""

from venice_sim import api
from venice_sim.tests import town
from venice_sim.venice_sim_plugin.core.analysis.biography import read_biography
from venice_sim.venice_sim_plugin.core.analysis.profile import link_in_words, profile_of


def test_each_rent_says_what_it_is_for_and_a_links_score_has_its_scale(tmp_path):
    register = town.raw_register(
        town.row("Piero Bon", 100, trade="PISTOR", an_rendi="10"),
        town.house("Piero Bon", 200, an_rendi="8"),
        town.row(None, 900, kind="OSTERIA"),
    )
    run = api.read_run(api.run(tmp_path / "run.gpkg", register=register, network=town.high_street()).path)
    biography = read_biography(run, run.table("agents").agent_id[0], 0)
    facts = dict(profile_of(biography, "ducats", str).recorded)
    assert (facts["Home's rent"], facts["Shop's rent"]) == ("8 ducats", "10 ducats")
    _rows, grounds = link_in_words(biography.links[0], run.settings.link_threshold, str)
    assert grounds == "score high enough (100 m apart; score 0.83 out of 1, where 0.5 is enough)"
