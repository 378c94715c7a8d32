// SPDX-License-Identifier: Apache-2.0
#include "bus_model.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <deque>

#include "Vtop.h"

namespace {

unsigned errors;

// The packets that wait at one AXI4-Stream port, which takes as many bytes at a time as its data has.
struct Source {
  std::deque<std::deque<uint8_t>> packets;
  size_t offered = 0;

  template <typename Data>
  void offer(Data& data, CData& keep, CData& last, CData& valid) {
    offered = packets.empty() ? 0 : std::min(packets.front().size(), sizeof data);
    data = 0;
    for (size_t i = 0; i < offered; ++i) data |= uint64_t{packets.front()[i]} << 8 * i;
    keep = (1 << offered) - 1;
    valid = !packets.empty();
    last = valid && offered == packets.front().size();
  }

  void take() {
    if (packets.empty()) return;
    packets.front().erase(packets.front().begin(), packets.front().begin() + offered);
    if (packets.front().empty()) packets.pop_front();
  }
} dma, key_store;

// A real source goes on for a while after flush_o. Bit n stands for a flush n cycles ago.
constexpr int Lag = 12;
unsigned flushes;

void tick(Vtop& top) {
  dma.offer(top.s_axis_pdi_tdata, top.s_axis_pdi_tkeep, top.s_axis_pdi_tlast, top.s_axis_pdi_tvalid);
  key_store.offer(top.s_axis_sdi_tdata, top.s_axis_sdi_tkeep, top.s_axis_sdi_tlast, top.s_axis_sdi_tvalid);
  top.clk_i = 0;
  top.eval();
  if (top.s_axis_pdi_tready) dma.take();
  if (top.s_axis_sdi_tready) key_store.take();
  flushes = flushes << 1 | top.flush_o;
  if (flushes >> Lag & 1) bus_drop_offers();
  top.clk_i = 1;
  top.eval();
}

Vtop& started() {
  static Vtop* top = [] {
    Verilated::randReset(2);
    Verilated::randSeed(1);
    Verilated::assertOn(false);  // state is arbitrary until the reset has reached the core
    auto* fresh = new Vtop;
    fresh->rst_ni = fresh->zeroize_i = fresh->s_axi_awvalid = fresh->s_axi_wvalid = fresh->s_axi_arvalid = 0;
    fresh->s_axi_bready = fresh->s_axi_rready = 1;
    tick(*fresh);
    fresh->rst_ni = 1;
    tick(*fresh);
    Verilated::assertOn(true);
    return fresh;
  }();
  return *top;
}

void await(Vtop& top, const CData& flag) {
  for (int cycles = 0; !flag; ++cycles) {
    if (cycles == 4) {
      fputs("the bus stalled\n", stderr);
      abort();
    }
    tick(top);
  }
}

}  // namespace

uint32_t bus_read(uint32_t offset) {
  Vtop& top = started();
  await(top, top.s_axi_arready);
  top.s_axi_araddr = offset;
  top.s_axi_arvalid = 1;
  tick(top);
  top.s_axi_arvalid = 0;
  await(top, top.s_axi_rvalid);
  errors += top.s_axi_rresp != 0;
  return top.s_axi_rdata;
}

void bus_write(uint32_t offset, uint32_t value) {
  Vtop& top = started();
  top.s_axi_awaddr = offset;
  top.s_axi_wdata = value;
  top.s_axi_wstrb = 0xF;
  top.s_axi_awvalid = top.s_axi_wvalid = 1;
  await(top, top.s_axi_awready);
  tick(top);
  top.s_axi_awvalid = top.s_axi_wvalid = 0;
  await(top, top.s_axi_bvalid);
  errors += top.s_axi_bresp != 0;
}

int bus_await_irq(unsigned cycles) {
  Vtop& top = started();
  do tick(top);
  while (!top.irq_o && --cycles > 0);
  return top.irq_o;
}

unsigned bus_errors(void) { return errors; }

void bus_offer_public(const uint8_t* bytes, size_t length) { dma.packets.emplace_back(bytes, bytes + length); }

void bus_offer_secret(const uint8_t* bytes, size_t length) { key_store.packets.emplace_back(bytes, bytes + length); }

void bus_drop_offers(void) {
  dma.packets.clear();
  key_store.packets.clear();
}

void bus_pulse_zeroize(void) {
  Vtop& top = started();
  top.zeroize_i = 1;
  tick(top);
  top.zeroize_i = 0;
}
