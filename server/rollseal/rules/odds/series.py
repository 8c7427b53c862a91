"""Chances by total, packed into one integer, so that adding two dice is one multiplication.

Slot `n` of the integer holds the chance of the total `n`, in fixed point. Python multiplies long
integers in C, far quicker than it can loop over two lists.
"""

from collections.abc import Sequence

_PRECISION = 64
# A slot holds the product of two chances, with room for the binomial factors that weigh them.
_SLOT_BYTES = 18
_SLOT = 8 * _SLOT_BYTES
_ONE = 1 << _PRECISION


class Series:
    """Arithmetic on packed chances, which forgets every total from `limit` up."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        slot = ((1 << (_SLOT - _PRECISION)) - 1).to_bytes(_SLOT_BYTES, "little")
        self._mask = int.from_bytes(slot * limit, "little")

    def pack(self, chances: Sequence[float]) -> int:
        slots = (int(chance * _ONE).to_bytes(_SLOT_BYTES, "little") for chance in chances[: self.limit])
        return int.from_bytes(b"".join(slots), "little")

    def unpack(self, packed: int) -> list[float]:
        slots = (packed & self._mask).to_bytes(_SLOT_BYTES * self.limit, "little")
        starts = range(0, len(slots), _SLOT_BYTES)
        return [int.from_bytes(slots[at : at + _SLOT_BYTES], "little") / _ONE for at in starts]

    def only(self, total: int, chance: float) -> int:
        return self.raised(int(chance * _ONE), total)

    def raised(self, packed: int, amount: int) -> int:
        return (packed << _SLOT * amount) & self._mask if amount < self.limit else 0

    def under(self, packed: int, total: int) -> int:
        return packed & ((1 << _SLOT * total) - 1)

    def over(self, packed: int, total: int) -> int:
        return packed - self.under(packed, total + 1)

    def sum_of(self, first: int, second: int) -> int:
        return (first * second >> _PRECISION) & self._mask

    def repeated(self, packed: int, times: int) -> int:
        if times == 1:
            return packed
        half = self.repeated(packed, times // 2)
        whole = self.sum_of(half, half)
        return self.sum_of(whole, packed) if times % 2 else whole
