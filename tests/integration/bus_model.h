/* SPDX-License-Identifier: Apache-2.0 */
// An exported AXI4-Lite top under Verilator, as the two hooks of a platform.
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// Both start the model on first use. An access that the wrapper does not answer within a few cycles aborts.
uint32_t bus_read(uint32_t offset);
void bus_write(uint32_t offset, uint32_t value);
int bus_await_irq(unsigned cycles); /* whether irq_o rose in that time */
unsigned bus_errors(void);  // responses other than OKAY so far
void bus_pulse_zeroize(void);
// Queues a packet on s_axis_pdi, as DMA does.
void bus_offer_public(const uint8_t *bytes, size_t length);
// Offers a packet on s_axis_sdi, as a key store does.
void bus_offer_secret(const uint8_t *bytes, size_t length);
// Both sources drop what they have not sent. They also do so some cycles after flush_o.
void bus_drop_offers(void);

#ifdef __cplusplus
}
#endif
