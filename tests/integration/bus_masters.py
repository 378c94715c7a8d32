# SPDX-License-Identifier: Apache-2.0
"""Independent models of the three buses behind one pair of calls. Each checks the response that it should get."""

import itertools
import random

from cocotb.triggers import Lock
from cocotbext.apb import ApbBus, ApbHost
from cocotbext.axi import AxiLiteBus, AxiLiteMaster, AxiResp
from cocotbext.wishbone.driver import WBOp, WishboneMaster


def pause_at_random(channels):
    for seed, channel in enumerate(channels):
        channel.set_pause_generator(itertools.cycle(random.Random(seed).choices([0, 1], k=101)))


class Axi:
    def __init__(self, dut, pauses):
        self.master = AxiLiteMaster(AxiLiteBus.from_prefix(dut, "s_axi"), dut.clk_i, dut.rst_ni, False)
        write, read = self.master.write_if, self.master.read_if
        if pauses:
            pause_at_random([write.aw_channel, write.w_channel, write.b_channel, read.ar_channel, read.r_channel])

    async def read(self, offset, refused=False):
        reply = await self.master.read(offset, 4 - offset % 4)
        assert reply.resp == (AxiResp.SLVERR if refused else AxiResp.OKAY), hex(offset)
        return int.from_bytes(reply.data, "little")

    async def write(self, offset, word, refused=False, strobes=0xF):
        self.master.write_if.strb_mask = strobes
        reply = await self.master.write(offset, word.to_bytes(4, "little"))
        assert reply.resp == (AxiResp.SLVERR if refused else AxiResp.OKAY), hex(offset)


class _ClassicMaster(WishboneMaster):
    _optional_signals = ("sel", "err")


class Wishbone:
    master_class = _ClassicMaster

    def __init__(self, dut, pauses):
        signals = {name: name for name in ("cyc", "stb", "we", "adr", "ack")} | {"datwr": "dat_w", "datrd": "dat_r"}
        self.master = self.master_class(dut, "s_wb", dut.clk_i, timeout=8, signals_dict=signals)
        self.turn, self.idle = Lock(), itertools.cycle((0, 2, 0, 1) if pauses else (0,))

    async def _access(self, offset, word, refused, strobes):
        async with self.turn:
            [reply] = await self.master.send_cycle([WBOp(offset, word, next(self.idle), strobes, acktimeout=4)])
        assert reply.ack == (2 if refused else 1), hex(offset)
        return int(reply.datrd)

    async def read(self, offset, refused=False):
        return await self._access(offset, None, refused, 0)  # no sel, as from PicoRV32

    async def write(self, offset, word, refused=False, strobes=0xF):
        await self._access(offset, word, refused, strobes)


class PipelinedWishbone(Wishbone):
    master_class = WishboneMaster


class Apb:
    def __init__(self, dut, pauses):
        self.master, self.turn = ApbHost(ApbBus.from_prefix(dut, "s_apb"), dut.clk_i), Lock()
        self.master.log.setLevel("WARNING")
        self.master.intra_delay = int(pauses)

    async def read(self, offset, refused=False):
        async with self.turn:
            return int.from_bytes(await self.master.read(offset, error_expected=refused), "little")

    async def write(self, offset, word, refused=False, strobes=0xF):
        async with self.turn:
            await self.master.write(offset, word, strobes, error_expected=refused)


MASTERS = {"axi": Axi, "wishbone": Wishbone, "wishbone-pipelined": PipelinedWishbone, "apb": Apb}
