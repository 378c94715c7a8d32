/* SPDX-License-Identifier: Apache-2.0 */
/* The boot ROM. It starts the better of two slots, or else the other. An image is a signature, zeros up to a multiple
 * of 8 bytes, and what was signed. The build defines RAM_BYTES, and SIGNATURE_BYTES unless the scheme's signatures
 * differ in length: then that length comes first, in 8 bytes.
 *
 * Flash may change at any moment. What the ROM reads there itself only orders the slots or bounds a transfer. All that
 * it trusts, it reads from the copy in RAM that DMA made while the verifier took the same bytes. */
#include "slots.h"
#include "verifier.h"

#define MAGIC 0x49475150u /* "PQGI" */
#define DIGEST_WORDS 8

/* What no firmware may take of the RAM. A build whose before_start needs more defines it. */
#ifndef STACK_BYTES
#define STACK_BYTES 4096
#endif

/* Where the parts of a slot claim to be. */
typedef struct {
  slot *place;
  uint32_t key_bytes, signature_bytes;
  const volatile uint8_t *signature;
  const volatile header *signed_part;
  bool is_new, has_failed;
} candidate;

/* A product may define this, for example to measure the checked copy. */
__attribute__((weak)) void before_start(const header *copy) { (void)copy; }

static uint32_t read_register(void *context, uint32_t offset) {
  (void)context;
  return VERIFIER[offset / 4];
}

static void write_register(void *context, uint32_t offset, uint32_t value) {
  (void)context;
  VERIFIER[offset / 4] = value;
}

static const pqg_platform platform = {read_register, write_register, NULL, NULL, VERIFIER_MAX_POLLS};

static void refuse(const char *reason) {
  print("ROM: refused: ");
  print(reason);
  print("\n");
}

/* False for a slot that holds no image. */
static bool locate(slot *place, candidate *found) {
  found->place = place;
  found->key_bytes = place->key_bytes;
#ifdef SIGNATURE_BYTES
  found->signature_bytes = SIGNATURE_BYTES;
  found->signature = place->image;
#else
  uint64_t claimed = *(const volatile uint64_t *)place->image;
  if (claimed > VERIFIER_LONGEST_SIGNATURE_BYTES) return false;
  found->signature_bytes = (uint32_t)claimed;
  found->signature = place->image + sizeof claimed;
#endif
  found->signed_part = (const volatile header *)(found->signature + (found->signature_bytes + 7) / 8 * 8);
  bool tried = place->tried != ERASED, confirmed = place->confirmed != ERASED;
  found->is_new = !tried && !confirmed;
  found->has_failed = tried && !confirmed;
  return found->key_bytes != 0 && found->key_bytes <= VERIFIER_PK_BYTES;
}

/* An image that failed its trial comes last, but still comes: the power may have failed just as it confirmed. */
static bool comes_before(const candidate *a, const candidate *b) {
  if (a->has_failed != b->has_failed) return b->has_failed;
  uint32_t version_a = a->signed_part->version, version_b = b->signed_part->version;
  return version_a != version_b ? version_a > version_b : a->is_new && !b->is_new;
}

/* A bit for each fuse that holds the hash of so many bytes at the start of RAM. */
static uint32_t fuses_of_key(uint32_t key_bytes) {
  dma_send(RAM, key_bytes | DMA_HASH);
  uint32_t fuses = 0;
  for (uint32_t key = 0; key < KEYS; key++) {
    uint32_t equal = 0;
    while (equal < DIGEST_WORDS && DIGEST[equal] == KEY_HASHES[DIGEST_WORDS * key + equal]) equal++;
    if (equal == DIGEST_WORDS) fuses |= 1u << key;
  }
  return fuses;
}

/* Loads the slot's key. Returns its fuses, or 0 if it is not to be trusted. */
static uint32_t load_key(pqg_device *verifier, const candidate *image) {
  if (pqg_init(verifier, &platform, VERIFIER_ID) != PQG_OK ||
      pqg_begin(verifier, PQG_CMD_LOAD_PK, NULL, 0, NULL, 0) != PQG_OK) {
    refuse("the verifier does not start");
    return 0;
  }
  dma_send(image->place->key, image->key_bytes | DMA_COPY);
  pqg_result loaded = pqg_finish(verifier);
  uint32_t fuses = fuses_of_key(image->key_bytes);
  if (fuses == 0) refuse("the key is not in the fuses");
  else if (fuses & *REVOKED_KEYS) refuse("the key is revoked");
  else if (loaded != PQG_OK) refuse("the key is malformed");
  else return fuses;
  return 0;
}

/* Checks the header and so many bytes of firmware, and leaves a copy of them at the start of RAM. */
static bool check_and_copy(pqg_device *verifier, const candidate *image, uint32_t length) {
  if (pqg_begin(verifier, PQG_CMD_VERIFY, NULL, 0, NULL, 0) != PQG_OK) return false;
  dma_send(image->signature, image->signature_bytes);
#ifdef VERIFIER_PREFIXED
  uint8_t prefix[PQG_PREFIX_MAX] __attribute__((aligned(8)));
  size_t prefix_bytes;
  pqg_prefix(NULL, prefix, &prefix_bytes);
  dma_send(prefix, prefix_bytes);
#endif
  dma_send(image->signed_part, (sizeof(header) + length) | DMA_COPY);
  return pqg_accepted(pqg_verdict_of(verifier));
}

static __attribute__((noreturn)) void launch(const candidate *image, const header *copy, uint32_t fuses) {
  if (image->is_new) flash_program(&image->place->tried, 0);
  *RUNNING_VERSION = copy->version;
  *RUNNING = fuses | (image->place != SLOTS ? IN_SECOND_SLOT : 0) | (image->is_new ? ON_TRIAL : 0);
  before_start(copy);
  print("ROM: starting version ");
  print_number(copy->version);
  print(image->is_new ? " on trial\n" : "\n");
  ((void (*)(void))(uintptr_t)(copy + 1))();
  halt();
}

/* No signature covers the padding, so it may hold nothing. */
static bool has_clean_padding(const candidate *image) {
  for (uint32_t at = image->signature_bytes; at % 8 != 0; at++) {
    if (image->signature[at] != 0) return false;
  }
  return true;
}

/* Returns only if the image may not start. */
static void try_to_start(const candidate *image) {
  uint32_t length = image->signed_part->length;
  if (length == 0 || length > RAM_BYTES - STACK_BYTES - sizeof(header) || !has_clean_padding(image)) {
    refuse("the image is malformed");
    return;
  }
  pqg_device verifier;
  uint32_t began = cycles_now(), fuses = load_key(&verifier, image);
  if (fuses == 0) return;
  bool is_valid = check_and_copy(&verifier, image, length);
  uint32_t cycles = cycles_now() - began;
  print("ROM: checked ");
  print_number(length);
  print(" bytes in ");
  print_number(cycles);
  print(" cycles\n");

  const header *copy = (const header *)RAM;
  if (!is_valid) refuse("the signature is not valid");
  else if (copy->magic != MAGIC || copy->length != length || copy->zero != 0) refuse("what was signed is not an image");
  else if (copy->version < *VERSION_FLOOR) refuse("the version is too old");
  else launch(image, copy, fuses);
}

__attribute__((section(".entry"), noreturn)) void start(void) {
  while (*FLASH_WORD) continue; /* a restart may have come in the middle of a write */
  candidate found[2];
  uint32_t count = 0;
  for (slot *place = SLOTS; place < SLOTS + 2; place++) count += locate(place, &found[count]);
  if (count == 0) refuse("there is no image");
  uint32_t first = count == 2 && comes_before(&found[1], &found[0]);
  for (uint32_t turn = 0; turn < count; turn++) try_to_start(&found[first ^ turn]);
  halt();
}
