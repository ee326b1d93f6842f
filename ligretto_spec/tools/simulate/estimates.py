"""Means and shares with 95% confidence intervals, from sums of whole numbers. No result depends on rounding order."""

from collections.abc import Sequence
from fractions import Fraction
from math import sqrt
from typing import NamedTuple, TypeAlias

Z = 1.959963984540054
Interval: TypeAlias = tuple[float, float] | None
"""Low and high; `None` for a mean of one trial, which says nothing of its spread."""


class Estimate(NamedTuple):
    value: float
    interval: Interval


class Ratio:
    """One figure under each rule set: an amount over a count, such as moves over rounds.

    A trial adds an amount and a count for each rule set. Their products are summed too, which is all that the spread
    of a ratio needs, and that of the difference between two.
    """

    def __init__(self, sides: int, *, is_share: bool) -> None:
        self._is_share = is_share
        self._trials = 0
        self._sums = [0] * 2 * sides
        self._products = [[0] * 2 * sides for _ in self._sums]

    def add(self, terms: Sequence[int]) -> None:
        """One trial: amount, count, and the same again for a second rule set."""
        self._trials += 1
        for index, term in enumerate(terms):
            if term:
                self._sums[index] += term
                row = self._products[index]
                for column, other in enumerate(terms):
                    row[column] += term * other

    def of(self, side: int) -> Estimate:
        """The figure under one rule set."""
        amount, count = self._sums[2 * side : 2 * side + 2]
        if self._is_share:
            return Estimate(amount / count, wilson(amount, count))
        return self._combined([int(each == side) for each in range(len(self._sums) // 2)], Fraction(0))

    def difference(self) -> Estimate:
        """The figure under the first rule set less that under the second, paired trial by trial."""
        # Two shares that never differed could still differ rarely: allow for one more trial each way.
        unseen = sum((Fraction(self._is_share, count**2) for count in self._sums[1::2]), Fraction(0))
        value, interval = self._combined([1, -1], unseen)
        if self._is_share and interval:
            interval = max(-1.0, interval[0]), min(1.0, interval[1])
        return Estimate(value, interval)

    def _combined(self, signs: Sequence[int], unseen: Fraction) -> Estimate:
        """A signed sum of the ratios, with the normal interval of the delta method."""
        value, weights = Fraction(0), list[Fraction]()
        for sign, amount, count in zip(signs, self._sums[::2], self._sums[1::2], strict=True):
            value += sign * Fraction(amount, count)
            weights += [Fraction(sign, count), Fraction(-sign * amount, count**2)]
        if self._trials < 2:
            return Estimate(float(value), None)
        squares = sum(
            weight * other * product
            for weight, row in zip(weights, self._products, strict=True)
            for other, product in zip(weights, row, strict=True)
        )
        margin = Z * sqrt(squares * Fraction(self._trials, self._trials - 1) + unseen)
        return Estimate(float(value), (float(value) - margin, float(value) + margin))


def wilson(hits: int, count: int) -> tuple[float, float]:
    """Wilson's interval for a share, which holds up near 0 and 1."""
    middle = (hits + Z * Z / 2) / (count + Z * Z)
    margin = Z * sqrt(hits * (count - hits) / count + Z * Z / 4) / (count + Z * Z)
    return (middle - margin if hits else 0.0, middle + margin if hits < count else 1.0)
