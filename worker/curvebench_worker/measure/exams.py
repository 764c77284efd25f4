"""The cases and the timed inputs of a scheme's operation: a class for each `check` that
kernels/operations.toml names."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from itertools import islice, repeat
from random import Random
from typing import Generic, NamedTuple, TypeVar

from curvebench.core.operations import MESSAGE_BYTES, OPERATIONS, SCHEMES
from curvebench.core.resources import KERNELS
from curvebench_worker.measure.known_answers import INVALID, Case
from curvebench_worker.reference.schemes import reference_of
from curvebench_worker.reference.schemes.keys import Exchange, Keys, Signatures, Signed

ACCEPTED = "01"
"""The output of an operation that only accepts or refuses."""
SUPPLIED_INPUTS = 2048
"""More than a launch makes calls, with the longest warm-up, unless its core stays busy."""
_RANDOM_CASES, _FIXED_CASES = 24, 2
# Around the blocks of SHA-256 and of SHA-512, with and without what Ed25519 puts in front.
_MESSAGE_SIZES = (0, 1, 47, 48, 55, 56, 63, 64, 79, 80, 111, 112, 128, 1000)

Reference = TypeVar("Reference", bound=Keys)


class Supplied(NamedTuple):
    value: bytes = b""
    multiple: int = 0
    """Of the generator, for a public key."""


class Exam(ABC, Generic[Reference]):
    def __init__(self, reference: Reference, curve: str, operation: str, seed: int) -> None:
        self._reference, self._curve, self._seed = reference, curve, seed
        self._operation = OPERATIONS[operation]
        self._sizes = SCHEMES[curve].bytes | {"message": MESSAGE_BYTES}

    @abstractmethod
    def case(self, fresh: bytes, supplied: Supplied) -> Case:
        """Of a call with these two parts of its input."""

    @abstractmethod
    def _unusual(self, random: Random) -> Iterator[Case]: ...

    def _supplying(self, random: Random) -> Iterator[Supplied]:
        return repeat(Supplied())

    @cached_property
    def supply(self) -> list[Supplied]:
        count = SUPPLIED_INPUTS * ("supplied" in self._operation.inputs.values())
        return list(islice(self._supplying(Random(f"timed {self._seed}")), count))

    @cached_property
    def cases(self) -> list[Case]:
        """The last are ordinary ones that no seed changes, so what is learnt from them keeps."""
        random = Random(f"cases {self._seed}")
        return [
            *self._standard(),
            *self._unusual(random),
            *self.drawn(random, _RANDOM_CASES),
            *self.drawn(Random(0), _FIXED_CASES),
        ]

    def drawn(self, random: Random, count: int) -> Iterator[Case]:
        roles = self._operation.inputs
        size = sum(self._sizes[part] for part, role in roles.items() if role != "supplied")
        for supplied in islice(self._supplying(random), count):
            case = self.case(random.randbytes(size), supplied)
            yield replace(case, comment=f"random input {case.input}")

    def _standard(self) -> Iterator[Case]:
        """Each vector that has all the operation's values."""
        vectors = json.loads((KERNELS / "vectors/schemes" / f"{self._curve}.json").read_bytes())
        inputs, output = self._operation.inputs, self._operation.output
        for vector in vectors["cases"]:
            if ({*inputs, output} - {None}) <= vector.keys():
                # In an exchange, the public key that is an input is the other party's.
                given = vector | ({"public": vector["peer"]} if output == "shared" else {})
                joined = "".join(given[part] for part in inputs)
                yield self._published(Case(vector["comment"], joined, vector.get(output, ACCEPTED)))

    def _published(self, case: Case) -> Case:
        return case

    def _with_odd_secrets(self, rest: bytes, supplied: Supplied) -> Iterator[Case]:
        for name, secret in self._reference.edge_secrets().items():
            yield replace(self.case(secret + rest, supplied), comment=name)
        for name, secret in self._reference.non_secrets().items():
            yield Case(name, (secret + rest + supplied.value).hex(), INVALID, honest=False)


class _PublicKey(Exam[Keys]):
    def case(self, fresh: bytes, supplied: Supplied) -> Case:
        return Case("", fresh.hex(), self._reference.public_key(fresh).hex())

    def _unusual(self, random: Random) -> Iterator[Case]:
        return self._with_odd_secrets(b"", Supplied())


class _Agreement(Exam[Exchange]):
    def case(self, fresh: bytes, supplied: Supplied) -> Case:
        shared = self._reference.shared(fresh, supplied.multiple)
        return Case("", (fresh + supplied.value).hex(), shared.hex())

    def _supplying(self, random: Random) -> Iterator[Supplied]:
        for multiple, point in self._reference.walk(random):
            yield Supplied(self._reference.encode(point), multiple)

    def _unusual(self, random: Random) -> Iterator[Case]:
        reference, secret = self._reference, random.randbytes(self._sizes["secret"])
        peer = next(reference.walk(random))
        yield from self._with_odd_secrets(b"", next(self._supplying(random)))
        for name, key in reference.non_keys().items():
            yield Case(name, (secret + key).hex(), INVALID, honest=False)
        for name, key in reference.odd_keys(peer).items():
            yield replace(
                self.case(secret, Supplied(key, peer.multiple)), comment=name, honest=False
            )


class _Signature(Exam[Signatures]):
    def case(self, fresh: bytes, supplied: Supplied) -> Case:
        size = self._sizes["secret"]
        secret, message = fresh[:size], fresh[size:]
        if only := self._reference.only_signature(secret, message):
            return Case("", fresh.hex(), only.hex())
        verifies = partial(self._reference.is_signature, secret, message)
        return Case("", fresh.hex(), "00" * self._sizes["signature"], accepts=verifies)

    def _published(self, case: Case) -> Case:
        return replace(case, accepts=self.case(bytes.fromhex(case.input), Supplied()).accepts)

    def _unusual(self, random: Random) -> Iterator[Case]:
        yield from self._with_odd_secrets(random.randbytes(MESSAGE_BYTES), Supplied())
        for size in _MESSAGE_SIZES:
            case = self.case(random.randbytes(self._sizes["secret"] + size), Supplied())
            yield replace(case, comment=f"message of {size} bytes")


class _Acceptance(Exam[Signatures]):
    def case(self, fresh: bytes, supplied: Supplied) -> Case:
        return Case("", supplied.value.hex(), ACCEPTED)

    def _supplying(self, random: Random) -> Iterator[Supplied]:
        return (Supplied(b"".join(each)) for each in self._signed(random, MESSAGE_BYTES))

    def _signed(self, random: Random, size: int) -> Iterator[Signed]:
        reference = self._reference
        for key, nonce in zip(reference.walk(random), reference.walk(random), strict=True):
            message = random.randbytes(size)
            signature = reference.signature(key, nonce, message)
            yield Signed(reference.encode(key.point), message, signature)

    def _unusual(self, random: Random) -> Iterator[Case]:
        """To accept a forgery is wrong. To accept another form of a valid one is nonconforming."""
        reference, valid = self._reference, self._signed(random, MESSAGE_BYTES)
        signed, other = next(valid), next(valid)
        sized = {f"message of {n} bytes": next(self._signed(random, n)) for n in _MESSAGE_SIZES}
        spoilt = {
            "another's key": signed._replace(public=other.public),
            "message cut short": signed._replace(message=signed.message[:-1]),
        }
        for part, size in (("message", MESSAGE_BYTES), ("signature", len(signed.signature))):
            for at in (0, size // 2 - 1, size // 2, size - 1, *random.sample(range(size), 4)):
                each = next(valid)
                flipped = bytearray(getattr(each, part))
                flipped[at] ^= 1 << random.randrange(8)
                name = f"spoilt signature {len(spoilt) - 1}: a bit of the {part} flipped"
                spoilt[name] = each._replace(**{part: bytes(flipped)})
        non_keys = {name: signed._replace(public=key) for name, key in reference.non_keys().items()}
        for found, answer, honest in (
            (sized | reference.twins(signed), ACCEPTED, True),
            (reference.rarities(signed), ACCEPTED, False),
            (spoilt | reference.forgeries(signed), INVALID, True),
            (non_keys | reference.overflows(signed), INVALID, False),
        ):
            for name, each in found.items():
                yield Case(name, b"".join(each).hex(), answer, honest)


AnyExam = Exam[Keys] | Exam[Exchange] | Exam[Signatures]


@lru_cache(maxsize=32)
def exam_of(curve: str, operation: str, seed: int) -> AnyExam:
    """Shared, so that all the kernels of a run get the same inputs."""
    reference, rest = reference_of(curve), (curve, operation, seed)
    match OPERATIONS[operation].check, reference:
        case "public-key", _:
            return _PublicKey(reference, *rest)
        case "agreement", Exchange():
            return _Agreement(reference, *rest)
        case "signature", Signatures():
            return _Signature(reference, *rest)
        case "acceptance", Signatures():
            return _Acceptance(reference, *rest)
    raise LookupError(f"The reference of {curve} has no check for {operation}.")
