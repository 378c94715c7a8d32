/* SPDX-License-Identifier: Apache-2.0 */
/* What firmware calls to keep itself, and to install the next version. The power may fail at any point. */
#ifndef UPDATE_H
#define UPDATE_H

#include <stdbool.h>

#include "slots.h"

static inline slot *own_slot(void) { return &SLOTS[*RUNNING & IN_SECOND_SLOT ? 1 : 0]; }

static inline slot *other_slot(void) { return &SLOTS[*RUNNING & IN_SECOND_SLOT ? 0 : 1]; }

/* Call this on every start, once the firmware knows that it works. There is no way back to an older version. */
static inline void confirm(void) {
  *GUARD = GUARD_CONFIRM;
  if (own_slot()->confirmed == ERASED) flash_program(&own_slot()->confirmed, 0);
}

/* After confirm: revokes the keys whose bits are set, for good. The guard leaves out the firmware's own. */
static inline void revoke(uint32_t keys) { *GUARD = GUARD_REVOKE | (keys & ((1u << KEYS) - 1)); }

static inline void program_from(uint32_t (*next_word)(void), const volatile uint8_t *start, uint32_t bytes) {
  for (uint32_t done = 0; done < bytes; done += 4) flash_program(start + done, next_word());
}

/* After confirm: fills the other slot from a key's length, an image's length, the key and the image, each padded to
 * whole words. Checking them is left to the ROM, at the next start. Returns false if they cannot fit, or if the guard
 * or the flash did not let them be written. */
static inline bool install(uint32_t (*next_word)(void)) {
  slot *target = other_slot();
  uint32_t key_bytes = next_word(), image_bytes = next_word();
  if (key_bytes > sizeof target->key || image_bytes > sizeof target->image) return false;
  flash_erase(target);
  if (target->key_bytes != ERASED) return false;
  for (uint32_t done = 0; done < image_bytes; done += SECTOR_BYTES) flash_erase(target->image + done);
  program_from(next_word, target->key, key_bytes);
  program_from(next_word, target->image, image_bytes);
  flash_program(&target->key_bytes, key_bytes);
  return target->key_bytes == key_bytes;
}

static inline __attribute__((noreturn)) void restart(void) {
  for (;;) *GUARD = GUARD_RESTART;
}

#endif
