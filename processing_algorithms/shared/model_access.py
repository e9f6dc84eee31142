"""The parameters by which an algorithm reaches a language model."""

from typing import Any

from qgis.core import (
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingParameterAuthConfig,
    QgsProcessingParameterFile,
)

from ...venice_sim_plugin.core.config.access import Access
from ...venice_sim_plugin.layers.connection import proxy_for, stored_key
from ...venice_sim_plugin.layers.translation import tr
from . import parameters
from .parameters import Parameter


def access_parameters(*, with_texts: bool, with_replay_and_estimate: bool) -> list[Parameter]:
    """The API key and, where they apply, the texts for grounding, a run to replay, and the estimate."""
    key = parameters.described(
        QgsProcessingParameterAuthConfig("AUTH", tr("API key"), optional=True),
        help=tr(
            "Keep the key in QGIS as the password of a Basic authentication, and choose that here. With "
            "none, the environment variable OPENAI_API_KEY is used."
        ),
        advanced=True,
    )
    offered = [key]
    if with_texts:
        texts = parameters.folder(
            name="TEXTS",
            label=tr("Texts for grounding"),
            help=tr("A folder of .txt or .md files. The model is shown passages that bear on each question."),
            advanced=True,
        )
        offered.append(texts)
    if with_replay_and_estimate:
        replay = parameters.described(
            QgsProcessingParameterFile(
                "REPLAY", tr("Use the answers of an earlier run"), extension="gpkg", optional=True
            ),
            help=tr("Only new questions go to the server."),
            advanced=True,
        )
        estimate = parameters.tick_box(
            name="ESTIMATE_ONLY",
            label=tr("Only estimate the cost"),
            default=False,
            help=tr("Nothing is asked or written."),
            advanced=True,
        )
        offered += [replay, estimate]
    return offered


def read_access(
    algorithm: QgsProcessingAlgorithm,
    values: dict[str, Any],
    context: QgsProcessingContext,
    *,
    server_url: str,
    needs_key: bool,
) -> Access:
    """What those parameters say, with QGIS's proxy for the server. Call this in the main thread.

    The key is fetched only if it will be used, because QGIS may ask the user for its master password.
    """
    estimate_only = algorithm.parameterAsBool(values, "ESTIMATE_ONLY", context)
    key = ""
    if needs_key and not estimate_only:
        key = stored_key(algorithm.parameterAsString(values, "AUTH", context))
    return Access(
        key=key,
        proxy=proxy_for(server_url),
        texts=algorithm.parameterAsString(values, "TEXTS", context),
        replay=algorithm.parameterAsString(values, "REPLAY", context),
        estimate_only=estimate_only,
    )
