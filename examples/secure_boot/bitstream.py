# SPDX-License-Identifier: Apache-2.0
"""Builds the SoC for a ULX3S board with an LFE5U-85F. The bitstream has never been tried on one."""

from pathlib import Path

import device
import soc

from pqgates.flow.bitstream import build_ecp5
from pqgates.hdl import Top

DEFAULT_REVISION = "3.1.6"
"""On an older board its pin enables the ESP32, so driving it high there does no harm."""

_WIFI_GPIO0_SITES = {(1, 7): "L2", (3, 1, 5): None, (3, 1, 6): "F1"}  # from each of these revisions on


def wifi_gpio0_site(revision: str) -> str | None:
    """The ball of the pin that keeps the ESP32 from reloading the FPGA; None for a revision that is not known."""
    numbers = revision.lower().removeprefix("v").split(".")
    if len(numbers) > 3 or not all(map(str.isdecimal, numbers)):
        return None
    given = tuple(map(int, numbers))
    if given in ((3,), (3, 1)):  # boards of either kind begin so
        return None
    return next((site for first, site in reversed(_WIFI_GPIO0_SITES.items()) if given >= first), None)


def constraints(revision: str) -> str:
    """The board's pins and its clock."""
    return (soc.HERE / "rtl" / "ulx3s.lpf").read_text().replace('SITE "F1"', f'SITE "{wifi_gpio0_site(revision)}"')


def top(folder: Path, scheme: str, public_key: bytes, image: bytes, floor: int) -> Top:
    """The board's top, with the fuses and one slot in block RAM."""
    memories = [
        soc.write_rom(folder / "secure_boot_fuses.sv", device.fuses([public_key]), 8, 4),
        soc.write_rom(folder / "secure_boot_flash.sv", device.slot(public_key, image), 8, 20),
    ]
    files = (*soc.top(folder, scheme).extra_files, *memories, soc.HERE / "rtl" / "secure_boot_ulx3s.sv")
    return Top("secure_boot_ulx3s", {"FLOOR": floor}, files)


def build(board: Top, revision: str) -> bytes:
    """The bitstream. nextpnr fails unless the board's 25 MHz is met."""
    return build_ecp5(board, constraints(revision), device="85k", package="CABGA381")
