"""Random numbers that depend only on the seed, a purpose and an id.

No draw depends on an earlier one, so a person's numbers are the same whoever else takes part.
"""

from collections.abc import Iterable, Iterator
from hashlib import blake2b

import numpy as np

from .seeding import generators

_ALL = slice(None)
_LOW_40_BITS = 2**40 - 1
# The constants of the SplitMix64 generator.
_STRIDE = 0x9E3779B97F4A7C15
_FIRST_MIXER = 0xBF58476D1CE4E5B9
_SECOND_MIXER = 0x94D049BB133111EB


def _hash(seed: int, purpose: str, key: str) -> bytes:
    """128 bits that look random: a hash of the three arguments."""
    return blake2b(f"{seed}/{purpose}/{key}".encode(), digest_size=16).digest()


def _entropy(seed: int, purpose: str, key: str) -> int:
    return int.from_bytes(_hash(seed, purpose, key), "big")


def keyed_uniform(seed: int, purpose: str, key: str) -> float:
    """The key's own number in [0, 1), made of the hash's top 53 bits, which is all that a float holds."""
    return (_entropy(seed, purpose, key) >> (128 - 53)) / 2**53


def keyed_triple(seed: int, purpose: str, key: str) -> tuple[float, float, float]:
    """The key's own three numbers in [0, 1), each made of 40 different bits of one hash."""
    bits = _entropy(seed, purpose, key)
    top = bits >> 88
    middle = (bits >> 44) & _LOW_40_BITS
    bottom = bits & _LOW_40_BITS
    return top / 2**40, middle / 2**40, bottom / 2**40


def keyed_triples(seed: int, purpose: str, keys: Iterable[str]) -> np.ndarray:
    """A row with the `keyed_triple` of each key."""
    begun = blake2b(f"{seed}/{purpose}/".encode(), digest_size=16)  # the part of `_hash` that they share
    hashes = []
    for key in keys:
        whole = begun.copy()
        whole.update(key.encode())
        hashes.append(whole.digest())
    high, low = np.frombuffer(b"".join(hashes), ">u8").astype(np.uint64).reshape(-1, 2).T  # 64 bits each
    top = high >> np.uint64(24)
    middle = (high << np.uint64(20)) | (low >> np.uint64(44))
    return (np.column_stack([top, middle, low]) & np.uint64(_LOW_40_BITS)) / 2**40


def keyed_generator(seed: int, purpose: str, key: str) -> np.random.Generator:
    """The key's own NumPy generator."""
    return np.random.default_rng(_entropy(seed, purpose, key))


def keyed_generators(seed: int, purpose: str, keys: Iterable[str]) -> Iterator[np.random.Generator]:
    """The `keyed_generator` of each key."""
    lowest_byte_first = b"".join(_hash(seed, purpose, key)[::-1] for key in keys)
    return generators(np.frombuffer(lowest_byte_first, "<u4").reshape(-1, 4))


def keyed_stream(seed: int, purpose: str, key: str) -> int:
    """The start of the key's own stream of numbers, 64 bits long, for `uniform_at` and `uniforms_at`."""
    return _entropy(seed, purpose, key) >> 64


def uniform_at(streams: np.ndarray, moments: np.ndarray) -> np.ndarray:
    """One number in [0, 1) from each stream.

    It steps to the moment's position and scrambles the bits once, where `uniforms_at` does so twice.
    """
    bits = streams + moments.astype(np.uint64) * np.uint64(_STRIDE)
    bits ^= bits >> np.uint64(30)
    bits *= np.uint64(_FIRST_MIXER)
    return _as_uniform(bits)


def uniforms_at(streams: np.ndarray, moments: np.ndarray, count: int, only: slice = _ALL) -> np.ndarray:
    """A row of `count` numbers in [0, 1) from each stream, the same for a moment whatever was drawn before.

    This is the SplitMix64 generator, read at any position, and for many streams at once as NumPy's cannot be.
    A position is so many strides from the stream's start; shifts and multiplications then scramble its bits.
    So `only` some columns of the rows can be had without the rest.
    """
    positions = (moments[:, None] * count + np.arange(count)[only]).astype(np.uint64)
    bits = streams[:, None] + positions * np.uint64(_STRIDE)
    bits ^= bits >> np.uint64(30)
    bits *= np.uint64(_FIRST_MIXER)
    bits ^= bits >> np.uint64(27)
    bits *= np.uint64(_SECOND_MIXER)
    bits ^= bits >> np.uint64(31)
    return _as_uniform(bits)


def _as_uniform(bits: np.ndarray) -> np.ndarray:
    top_53_bits = (bits >> np.uint64(11)).view(np.int64)
    return top_53_bits * 2.0**-53
