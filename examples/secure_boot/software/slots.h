/* SPDX-License-Identifier: Apache-2.0 */
/* The flash's two slots. Each holds a public key, an image that is signed under it, and two marks. */
#ifndef SLOTS_H
#define SLOTS_H

#include "soc.h"

#define SLOT_BYTES 0x400000u
#define SECTOR_BYTES 4096u
#define ERASED 0xFFFFFFFFu

/* A mark is set once any of its bits is cleared, so one that lost power is either set or not. Nothing here is signed:
 * it decides which slot the ROM tries first, never whether an image may start. */
typedef const volatile struct {
  uint32_t key_bytes; /* written last; while it is erased the slot is empty */
  uint32_t tried;     /* the ROM has started this image */
  uint32_t confirmed; /* and the image has said that it works */
  uint32_t unused;
  uint8_t key[SECTOR_BYTES - 16];
  uint8_t image[SLOT_BYTES - SECTOR_BYTES];
} slot;

/* What is signed: this header, then the firmware. */
typedef struct {
  uint32_t magic, version, length, zero;
} header;

#define SLOTS ((slot *)FLASH)

static inline void flash_program(const volatile void *address, uint32_t word) {
  *FLASH_ADDRESS = (uintptr_t)address;
  *FLASH_WORD = word;
  while (*FLASH_WORD) continue;
}

static inline void flash_erase(const volatile void *sector) {
  *FLASH_ADDRESS = (uintptr_t)sector;
  *GUARD = GUARD_ERASE;
  while (*FLASH_WORD) continue;
}

#endif
