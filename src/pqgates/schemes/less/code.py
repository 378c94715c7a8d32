# SPDX-License-Identifier: Apache-2.0
"""Linear codes over GF(127) in reduced form, and what monomial maps do to them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pqgates.schemes.less.parameters import Q

Array = NDArray[np.int64]

INVERSE = np.array([0, *(pow(x, -1, Q) for x in range(1, Q))], dtype=np.int64)


class Monomial(NamedTuple):
    """Multiplies column j by `factors[j]` and moves it to position `places[j]`."""

    places: Array
    factors: Array

    def inverse(self) -> "Monomial":
        """The map that undoes this one."""
        sources = np.argsort(self.places)
        return Monomial(sources, INVERSE[self.factors[sources]])


class Code(NamedTuple):
    """A generator matrix in reduced row echelon form: its pivot columns, ascending, and its other columns."""

    pivots: Array
    rest: Array

    def under(self, monomial: Monomial) -> "Code":
        """The reduced form after applying `monomial`.

        The matrix is already reduced, so pivot exchanges on `rest` do what a whole elimination would. Each
        row and column carries the place to which its column of the code moves. Columns are visited from the
        leftmost place on; one becomes a pivot if it has a non-zero entry in a row whose place is further
        right, and evicts the rightmost such row. That row's column then depends on columns to its left, so
        it never becomes a pivot again.
        """
        others = np.setdiff1d(np.arange(len(monomial.places)), self.pivots)
        row_places, column_places = monomial.places[self.pivots], monomial.places[others]
        table = self.rest.astype(np.int32)  # reduced only where it is read: k steps stay below 2^31
        for column in np.argsort(column_places):
            entries = table[:, column] % Q
            row = np.argmax(np.where(entries != 0, row_places, -1))
            if entries[row] == 0 or row_places[row] < column_places[column]:
                continue
            table[:, column] = 0
            table[row, column] = 1
            scaled = (table[row] % Q * INVERSE[entries[row]] % Q).astype(np.int32)
            table -= np.outer(entries, scaled)
            table[row] = scaled
            row_places[row], column_places[column] = column_places[column], row_places[row]

        factor_at = monomial.factors[np.argsort(monomial.places)]
        rest = table % Q * INVERSE[factor_at[row_places]][:, None] * factor_at[column_places] % Q
        return Code(np.sort(row_places), rest[np.argsort(row_places)][:, np.argsort(column_places)])

    def commitment(self) -> bytes:
        """The other columns, each scaled to start with 1, in lexicographic order, written row by row."""
        topmost = self.rest[np.argmax(self.rest != 0, axis=0), np.arange(self.rest.shape[1])]
        scaled = (self.rest * INVERSE[topmost] % Q).astype(np.uint8)
        return bytes(scaled[:, np.lexsort(scaled[::-1])].tobytes())
