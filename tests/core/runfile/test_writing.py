"""How a run file is written."""

from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pyogrio
import pytest
from pyproj import CRS

from venice_sim.api import Feedback
from venice_sim.venice_sim_plugin.core.runfile.writing import RunWriter

TABLE = pd.DataFrame({"date": ["1740-06-01"]})


def syncing():
    return pyogrio.get_gdal_config_option("OGR_SQLITE_SYNCHRONOUS")


def test_writing_a_run_leaves_gdal_syncing_for_everyone_else(tmp_path, monkeypatch):
    in_other_thread = []
    write = pyogrio.write_dataframe

    def watched(*args, **kwargs):
        with ThreadPoolExecutor(1) as other:
            in_other_thread.append(other.submit(syncing).result())
        write(*args, **kwargs)

    monkeypatch.setattr(pyogrio, "write_dataframe", watched)
    before = syncing()
    writer = RunWriter(tmp_path / "run.gpkg", Feedback())
    with writer.opened(CRS(32633), duration_s=86_400, agent_count=1):
        writer.add_fixed({"days": TABLE})
        assert syncing() == before
    assert in_other_thread == [before]


def test_a_writer_takes_tables_only_while_it_is_open(tmp_path):
    with pytest.raises(RuntimeError, match="opened"):
        RunWriter(tmp_path / "run.gpkg", Feedback()).add_fixed({"days": TABLE})
