#include "bus_model.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <deque>

#include "Vtop.h"

namespace {

unsigned errors;
std::deque<uint8_t> key_store;

void tick(Vtop& top) {
  size_t count = std::min<size_t>(key_store.size(), 8);
  top.s_axis_sdi_tdata = 0;
  for (size_t i = 0; i < count; ++i) top.s_axis_sdi_tdata |= uint64_t{key_store[i]} << 8 * i;
  top.s_axis_sdi_tkeep = (1 << count) - 1;
  top.s_axis_sdi_tlast = count == key_store.size();
  top.s_axis_sdi_tvalid = count > 0;
  top.clk_i = 0;
  top.eval();
  if (top.s_axis_sdi_tready) key_store.erase(key_store.begin(), key_store.begin() + count);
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

unsigned bus_errors(void) { return errors; }

void bus_offer_secret(const uint8_t* bytes, size_t length) { key_store.assign(bytes, bytes + length); }

void bus_pulse_zeroize(void) {
  Vtop& top = started();
  top.zeroize_i = 1;
  tick(top);
  top.zeroize_i = 0;
}
