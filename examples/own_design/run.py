# SPDX-License-Identifier: Apache-2.0
"""Measures a multiplier of your own beside LAMP and the NTT:  ./run example own_design [FOLDER]"""

import argparse
import sys
from pathlib import Path

import pqgates

HERE = Path(__file__).parent


def main(folder: Path, force: bool = False) -> int:
    """The Python calls behind `synth --file`, `bench` and `sweep`."""
    print("The bare file:", pqgates.synth_files(HERE / "schoolbook.sv", "schoolbook", dsp=True).figures())

    (ours,) = pqgates.add_designs(HERE / "designs.py")
    with pqgates.open(ours) as multiplier:
        print("Its checked cycles:", multiplier.bench().cycles)

    report = pqgates.sweep([ours.name, "lamp-falcon-512", "ntt-512"], {"LANES": [1, 2]}, folder, force=force)
    points = [(sweep["design"], point) for sweep in report["designs"] for point in sweep["points"]]
    for name, point in points:
        outcome = point["error"] or f"{point['cycles']['multiply']:,} cycles, {point['area']['lut']:,} LUTs"
        print(f"{name} {point['parameters'] or ''}: {outcome}")
    print(f"The table and the plot are in {folder}")
    return any(point["error"] for _, point in points)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", default=Path("sweep-own-design"), metavar="FOLDER")
    parser.add_argument("--force", action="store_true", help="replace files that are not this sweep's own")
    try:
        sys.exit(main(**vars(parser.parse_args())))
    except pqgates.PqgatesError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(error.exit_status)
