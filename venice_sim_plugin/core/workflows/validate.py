"""The job Validate run, which fills a folder with tables, a map layer and a page."""

from contextlib import ExitStack
from pathlib import Path

import geopandas as gpd
import pandas as pd
import pyogrio

from ..base.dependencies import require_packages
from ..base.feedback import SILENT, Feedback
from ..base.files import formulas_as_text, replacing
from ..base.guard import Target, guard, unwritable
from ..base.output_kinds import PAGE, Kind, Table
from ..base.paths import for_gdal
from ..config.settings import DEFAULTS
from ..runfile.reading import Run
from ..runfile.styles import style_rows
from ..runfile.writing import writing_geopackage
from ..validation.findings import Evidence, Findings, find
from ..validation.scoring import BLOCK_M

PAGE_FILE = "validation.html"
_COMPARISON = "comparison.csv"
_CHECKS = "checks.csv"
_TRADES = "guilds.csv"
_STREETS = "validation.gpkg"
_KINDS: dict[str, Kind] = {
    _COMPARISON: Table("a validation's scores", ("predictor", "against", "measure", "value"), unlike="check"),
    _CHECKS: Table("a validation's checks", ("check", "predictor", "against", "block_m")),
    _TRADES: Table("a validation's trades", ("guild", "shops_1773", "kept", "places")),
    _STREETS: Table("a validation's streets", ("run", "betweenness", "gravity", "over_gravity")),
    PAGE_FILE: PAGE,
}
_DECIMALS = 4


def validate_run(
    run: Run,
    out: str | Path,
    *,
    observed: str | Path | pd.DataFrame | None = None,
    column: str = "",
    kind: str = "",
    crs: str = "",
    encoding: str = DEFAULTS.encoding,
    data: str | Path | None = None,
    block_m: float = BLOCK_M,
    feedback: Feedback = SILENT,
) -> Findings:
    """Set a `run`'s footfall beside betweenness and a gravity model, and write the folder `out`.

    All three are scored against any `observed` file or table: points or lines with counts in a `column`, or
    points of which some have a `kind` in it, or else points that are all of one kind. `crs` is its coordinate
    system, if it states none, and `encoding` that of its text, unless it is Unicode. A run of Venice is also
    scored against the shops of 1808 in the `data` folder, and set beside the guilds' counts of 1773.
    Intervals come from drawing squares `block_m` wide. `feedback` takes the messages and the progress. It
    needs matplotlib.

    The result has the tables `comparison`, `checks`, `streets` and `trades`, and prints as its verdicts.

    >>> print(validate_run(read_run("run.gpkg"), "validation", observed="counts.csv"))
    """
    require_packages("matplotlib")
    from ..reports.validation_page import write_validation_page

    folder = Path(out)
    observed_file = None if isinstance(observed, pd.DataFrame) else observed
    guard([Target(folder / name, file_kind) for name, file_kind in _KINDS.items()], [run.path, observed_file])

    evidence = Evidence(observed=observed, column=column, kind=kind, crs=crs, encoding=encoding, data=data)
    findings = find(run, evidence, block_m=block_m, feedback=feedback.part(0, 0.8))
    feedback.progress(0.8)

    tables = {
        _COMPARISON: findings.comparison,
        _CHECKS: findings.checks if findings.scores else None,
        _TRADES: findings.trades,
    }
    # No file takes its place until the page, which comes last, has been written.
    with ExitStack() as drafts:
        for name, table in tables.items():
            if table is not None:
                draft = drafts.enter_context(replacing(folder / name, _KINDS[name]))
                formulas_as_text(table.round(_DECIMALS)).to_csv(draft, index=False, lineterminator="\n")
        _write_streets(
            findings.streets, drafts.enter_context(writing_geopackage(folder / _STREETS, _KINDS[_STREETS]))
        )
        feedback.check()
        write_validation_page(run, findings, folder / PAGE_FILE)
    for name, table in tables.items():
        if table is None:  # an earlier validation's table would be taken for this one's
            _remove_earlier(Target(folder / name, _KINDS[name]))
    return findings


def _remove_earlier(target: Target) -> None:
    guard([target])  # which lets only a file of its kind go
    try:
        target.path.unlink(missing_ok=True)
    except OSError as error:
        raise unwritable(target.path, error) from error


def _write_streets(streets: gpd.GeoDataFrame, draft: Path) -> None:
    styles = pd.DataFrame(style_rows({"streets": "over_gravity"}))
    pyogrio.write_dataframe(streets, for_gdal(draft), layer="streets", driver="GPKG")
    pyogrio.write_dataframe(styles, for_gdal(draft), layer="layer_styles", driver="GPKG")
