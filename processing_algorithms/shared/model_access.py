"""The parameters by which an algorithm reaches a language model."""

from typing import Any

from qgis.core import (
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingParameterAuthConfig,
    QgsProcessingParameterBoolean,
    QgsProcessingParameterFile,
)

from ...venice_sim_plugin.core.config.access import Access
from ...venice_sim_plugin.layers.connection import proxy_for, stored_key
from . import parameters as p


def access_parameters(whole_job: bool, grounded: bool) -> list[p.Parameter]:
    key = QgsProcessingParameterAuthConfig("AUTH", "API key", optional=True)
    replay = QgsProcessingParameterFile(
        "REPLAY", "Use the answers of an earlier run", extension="gpkg", optional=True
    )
    estimate = QgsProcessingParameterBoolean("ESTIMATE_ONLY", "Only estimate the cost", False)
    parameters = [
        p.described(
            key, "A Basic authentication whose password is the key. By default, OPENAI_API_KEY.", True
        ),
        *[p.folder("TEXTS", "Texts for grounding", "A folder of .txt or .md files.", True)] * grounded,
    ]
    if whole_job:
        parameters.append(p.described(replay, "Only new questions go to the server.", True))
        parameters.append(p.described(estimate, "Nothing is asked or written.", True))
    return parameters


def read_access(
    algorithm: QgsProcessingAlgorithm,
    values: dict[str, Any],
    context: QgsProcessingContext,
    url: str,
    asks: bool,
) -> Access:
    config, texts, replay = (
        algorithm.parameterAsString(values, name, context) for name in ("AUTH", "TEXTS", "REPLAY")
    )
    estimate_only = algorithm.parameterAsBool(values, "ESTIMATE_ONLY", context)
    return Access(
        key=stored_key(config) if asks and not estimate_only else "",
        proxy=proxy_for(url),
        texts=texts,
        replay=replay,
        estimate_only=estimate_only,
    )
