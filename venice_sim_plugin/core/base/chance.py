"""Random numbers that depend only on the seed, a purpose and an id."""

import hashlib

import numpy as np

_MASK = 2**64 - 1


def _entropy(seed: int, purpose: str, key: str) -> int:
    return int.from_bytes(hashlib.blake2b(f"{seed}/{purpose}/{key}".encode(), digest_size=16).digest(), "big")


def keyed_uniform(seed: int, purpose: str, key: str) -> float:
    """One number in [0, 1)."""
    return (_entropy(seed, purpose, key) >> 75) / 2**53


def keyed_triple(seed: int, purpose: str, key: str) -> tuple[float, float, float]:
    """Three numbers in [0, 1)."""
    bits = _entropy(seed, purpose, key)
    return (bits >> 88) / 2**40, (bits >> 44 & 2**40 - 1) / 2**40, (bits & 2**40 - 1) / 2**40


def keyed_generator(seed: int, purpose: str, key: str) -> np.random.Generator:
    """The key's own NumPy generator."""
    return np.random.default_rng(_entropy(seed, purpose, key))


def keyed_stream(seed: int, purpose: str, key: str) -> int:
    """The start of the key's own stream of numbers, for `uniforms_at`."""
    return _entropy(seed, purpose, key) >> 64


def uniform_at(stream: int, moment: int) -> float:
    """One number in [0, 1) from a stream, several times quicker than `keyed_uniform`."""
    bits = (stream + moment * 0x9E3779B97F4A7C15) & _MASK
    return ((bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & _MASK) // 2**11 / 2**53


def uniforms_at(streams: np.ndarray, moments: np.ndarray, count: int) -> np.ndarray:
    """A row of `count` numbers in [0, 1) from each stream, the same for a moment whatever was drawn before.

    This is the SplitMix64 generator, read at any position, and for many streams at once as NumPy's cannot be.
    """
    positions = (moments[:, None] * count + np.arange(count)).astype(np.uint64)
    bits = streams[:, None] + positions * np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)):
        bits ^= bits >> np.uint64(shift)
        bits *= np.uint64(factor)
    return (bits >> np.uint64(11)).view(np.int64) * 2.0**-53
