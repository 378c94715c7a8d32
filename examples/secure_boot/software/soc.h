/* SPDX-License-Identifier: Apache-2.0 */
/* The SoC as software sees it. At any other address, a load gives 0 and a store does nothing. */
#ifndef SOC_H
#define SOC_H

#include <stdint.h>

#define REGISTER(address) ((volatile uint32_t *)(address))

#define RAM        ((uint8_t *)0x10000000)        /* RAM_BYTES of it, with the stack at the top */
#define KEY_HASHES ((const uint32_t *)0x20000000) /* in fuses: the SHA-256 of each of KEYS public keys */
#define FLASH      ((const uint8_t *)0x30000000)  /* two slots; see slots.h */
#define UART       REGISTER(0x40000000)           /* reads 1 when it can take a byte */
#define VERIFIER   REGISTER(0x50000000)
#define DIGEST     REGISTER(0x80000000)           /* 8 words, until the next DMA */
#define LINK_READY REGISTER(0x90000000)           /* reads 1 when a word has come */
#define LINK_WORD  REGISTER(0x90000004)           /* a load takes that word */
#define KEYS       4

#define DMA_SOURCE REGISTER(0x60000000) /* in RAM or flash, aligned to 8 bytes */
#define DMA_START  REGISTER(0x60000004) /* write the length, with any of these flags; reads 1 while busy */
#define DMA_COPY   0x80000000u          /* also write the bytes to the start of RAM */
#define DMA_HASH   0x40000000u          /* send them to SHA-256, and not to the verifier */

/* The guard. rtl/secure_boot_guard.sv says what it lets the firmware do. */
#define VERSION_FLOOR   REGISTER(0x70000000) /* read-only */
#define REVOKED_KEYS    REGISTER(0x70000004) /* read-only: a bit for each key */
#define RUNNING_VERSION REGISTER(0x70000008) /* the ROM writes these two */
#define RUNNING         REGISTER(0x7000000C) /* a bit for each fuse that holds its key, and these flags */
#define IN_SECOND_SLOT  0x10u
#define ON_TRIAL        0x20u
#define GUARD           REGISTER(0x70000010) /* write one of these commands */
#define GUARD_CONFIRM   0x474F4F44u          /* end the trial, and raise the floor to RUNNING_VERSION */
#define GUARD_RESTART   0x424F4F54u
#define GUARD_ERASE     0x57495045u          /* the sector at FLASH_ADDRESS */
#define GUARD_REVOKE    0x4B455900u          /* with a bit for each key */
#define FLASH_ADDRESS   REGISTER(0x70000014)
#define FLASH_WORD      REGISTER(0x70000018) /* write to program it at FLASH_ADDRESS; reads 1 while the flash is busy */

/* One packet of DMA. The core takes all of it, even if its command has already failed. */
static inline void dma_send(const volatile void *source, uint32_t length_and_flags) {
  __asm__ volatile("" ::: "memory");
  *DMA_SOURCE = (uintptr_t)source;
  *DMA_START = length_and_flags;
  while (*DMA_START) continue;
  __asm__ volatile("" ::: "memory");
}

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
