# SPDX-License-Identifier: Apache-2.0
"""The linear solver that Rainbow and UOV are built on."""

from pqgates.design import Design, Parameter, Security
from pqgates.errors import InputError
from pqgates.options import Values
from pqgates.schemes.gf_solver.kernel import Solver

LARGEST_SIZE = 96


def _groups(values: Values) -> int:
    return -(-values["SIZE"] // (values["LANES"] or values["SIZE"]))


def _check(values: Values) -> None:
    if values["LANES"] > values["SIZE"]:
        raise InputError(f"LANES={values['LANES']} exceeds SIZE; use 1 to {values['SIZE']}, or 0 for all rows")


DESIGNS = [
    Design(
        name="gf-solver",
        family="gf-solver",
        kind="kernel",
        summary="Gauss-Jordan elimination over GF(16) or GF(256), in constant time",
        security=Security.CANDIDATE,
        page="gf-solver",
        module="pqg_gf_solver",
        parameters=(
            Parameter("BITS", 8, (4, 8), "the field: GF(16) or GF(256)"),
            Parameter("ENCODING", 0, (0, 1, 2), "0 the paper's polynomials, 1 Rainbow's tower, 2 UOV's fields (AES)"),
            Parameter("SIZE", 12, range(2, LARGEST_SIZE + 1), "equations and unknowns"),
            Parameter("LANES", 0, range(LARGEST_SIZE + 1), "rows updated in a cycle, 0 for all: area against cycles"),
            Parameter("PIPELINED", 0, (0, 1), "with all rows at once, two short cycles a step in place of a long one"),
        ),
        check=_check,
        routed=[{"LANES": 3}],
        device=Solver,
        cycle_bound=lambda values: values["SIZE"] * (_groups(values) + 2) + 16,
        floor=lambda values: {"solve": values["SIZE"] * _groups(values)},
    )
]
