/* The SoC as software sees it. */
#ifndef SOC_H
#define SOC_H

#include <stdint.h>

#define FIRMWARE     ((uint32_t *)0x10000000) /* the RAM below the stack */
#define FIRMWARE_MAX (30 * 1024)
#define OTP          ((const uint8_t *)0x20000000)
#define FLASH        ((const volatile uint32_t *)0x30000000)
#define UART         ((volatile uint32_t *)0x40000000) /* reads 1 when it can take a byte */
#define FALCON       ((volatile uint32_t *)0x50000000)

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
