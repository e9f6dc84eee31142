"""QGIS with the plugin's algorithms, and no window."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from qgis.core import QgsApplication, QgsProcessingContext, QgsProcessingFeedback

from ..processing_algorithms.provider import Provider


@contextmanager
def qgis() -> Iterator[None]:
    """A block within which the plugin's algorithms can be run."""
    application = QgsApplication([], True)
    application.initQgis()
    provider = Provider()
    application.processingRegistry().addProvider(provider)
    yield
    application.exitQgis()


def process(key: str, **values: Any) -> dict[str, Any]:
    """Run one of the plugin's algorithms; on failure, stop with its message."""
    algorithm = QgsApplication.processingRegistry().createAlgorithmById(f"venicesim:{key}")
    feedback = QgsProcessingFeedback()
    results, succeeded = algorithm.run(values, QgsProcessingContext(), feedback)
    if not succeeded:
        raise SystemExit(feedback.textLog().strip().splitlines()[-1])
    return dict(results)
