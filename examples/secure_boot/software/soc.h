/* SPDX-License-Identifier: Apache-2.0 */
/* The SoC as software sees it. At any other address, a load gives 0 and a store does nothing. */
#ifndef SOC_H
#define SOC_H

#include <stdint.h>

#define RAM           ((uint8_t *)0x10000000) /* RAM_BYTES of it, with the stack at the top */
#define OTP           ((const uint8_t *)0x20000000)
#define FLASH         ((const uint8_t *)0x30000000)
#define UART          ((volatile uint32_t *)0x40000000) /* reads 1 when it can take a byte */
#define VERIFIER      ((volatile uint32_t *)0x50000000)
#define DMA_SOURCE    ((volatile uint32_t *)0x60000000) /* in RAM, OTP or flash, aligned to 8 bytes */
#define DMA_START     ((volatile uint32_t *)0x60000004) /* write the length, and perhaps DMA_COPY; reads 1 while busy */
#define DMA_COPY      0x80000000u                       /* also write the bytes to the start of RAM */
#define VERSION_FLOOR ((volatile uint32_t *)0x70000000) /* the ROM can raise it, and firmware only read it */

static inline uint32_t cycles_now(void) {
  uint32_t cycles;
  __asm__ volatile("rdcycle %0" : "=r"(cycles));
  return cycles;
}

static inline void print(const char *text) {
  while (*text) {
    *UART = (uint8_t)*text++;
    while (!*UART) continue;
  }
}

static inline void print_number(uint32_t number) {
  char digits[11], *first = digits + sizeof digits;
  *--first = '\0';
  do *--first = (char)('0' + number % 10);
  while (number /= 10);
  print(first);
}

static inline __attribute__((noreturn)) void halt(void) {
  for (;;) __asm__ volatile("ebreak");
}

#endif
