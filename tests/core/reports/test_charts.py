import numpy as np

from venice_sim.venice_sim_plugin.core.reports.charts import point_map


def test_a_map_of_more_groups_than_colours_draws_each_differently():
    groups = {f"group {number}": np.array([[number, 0.0]]) for number in range(14)}
    (axes,) = point_map(groups, backdrop=np.zeros((1, 2))).axes
    _backdrop, *drawn = axes.collections
    looks = {(dots.get_facecolor().tobytes(), dots.get_paths()[0].vertices.tobytes()) for dots in drawn}
    assert len(looks) == len(groups)
