// SPDX-License-Identifier: Apache-2.0
// The latencies that the callers of the integer cells build their schedules from.
package pqg_int_pkg;
  // Of pqg_int_mul, whose second operand has b_bits.
  function automatic int mul_latency(int b_bits, bit use_dsp);
    return use_dsp ? 2 : 1 + $clog2((b_bits + 1) / 2);
  endfunction
endpackage
