"""Texts as vectors, from the encoder that ships. It is loaded only if an essay needs it."""

from collections.abc import Sequence
from typing import Any

from numpy.typing import NDArray

Vectors = NDArray[Any]


def embed(texts: Sequence[str]) -> Vectors:
    """A row of length one for each."""
    from appliance.inference.pack import default_pack

    return default_pack().encoder.embed(texts)
