/* SPDX-License-Identifier: Apache-2.0 */
/* The boot ROM. An image in flash is a signature of SIGNATURE_BYTES, zeros up to a multiple of 8, and what was
 * signed: a header and the firmware. The build defines SIGNATURE_BYTES and RAM_BYTES. */
#include "soc.h"
#include "verifier.h"

#define MAGIC 0x49475150u /* "PQGI" */
#define STACK_BYTES 4096

typedef struct {
  uint32_t magic, version, length, zero;
} header;

#define SIGNED_IN_FLASH (FLASH + (SIGNATURE_BYTES + 7) / 8 * 8)

static uint32_t read_register(void *context, uint32_t offset) {
  (void)context;
  return VERIFIER[offset / 4];
}

static void write_register(void *context, uint32_t offset, uint32_t value) {
  (void)context;
  VERIFIER[offset / 4] = value;
}

static const pqg_platform platform = {read_register, write_register, NULL, NULL, VERIFIER_MAX_POLLS};

static __attribute__((noreturn)) void refuse(const char *reason) {
  print("ROM: refused: ");
  print(reason);
  print("\n");
  halt();
}

/* One packet to the core, which takes all of it even if the command has already failed. */
static void send(const uint8_t *source, uint32_t length_and_flags) {
  __asm__ volatile("" ::: "memory");
  *DMA_SOURCE = (uintptr_t)source;
  *DMA_START = length_and_flags;
  while (*DMA_START) continue;
  __asm__ volatile("" ::: "memory");
}

static void begin(pqg_device *verifier, uint32_t command) {
  if (pqg_begin(verifier, command, NULL, 0, NULL, 0) != PQG_OK) refuse("the verifier does not start");
}

/* Checks so many bytes of flash, and leaves a copy of them at the start of RAM. */
static pqg_verdict check_and_copy(uint32_t signed_bytes) {
  pqg_device verifier;
  if (pqg_init(&verifier, &platform, VERIFIER_ID) != PQG_OK) refuse("there is no verifier");
  begin(&verifier, PQG_CMD_LOAD_PK);
  send(OTP, VERIFIER_PK_BYTES);
  if (pqg_finish(&verifier) != PQG_OK) refuse("the public key is malformed");

  begin(&verifier, PQG_CMD_VERIFY);
  send(FLASH, SIGNATURE_BYTES);
#ifdef VERIFIER_PREFIXED
  uint8_t prefix[PQG_PREFIX_MAX] __attribute__((aligned(8)));
  size_t prefix_bytes;
  pqg_prefix(NULL, prefix, &prefix_bytes);
  send(prefix, prefix_bytes);
#endif
  send(SIGNED_IN_FLASH, signed_bytes | DMA_COPY);
  return pqg_verdict_of(&verifier);
}

__attribute__((section(".entry"), noreturn)) void start(void) {
  /* Flash may change at any moment, so this length only bounds the copy. All else is read from the copy. */
  uint32_t length = ((const volatile header *)SIGNED_IN_FLASH)->length;
  if (length == 0 || length > RAM_BYTES - STACK_BYTES - sizeof(header)) refuse("the image's length is impossible");

  uint32_t began = cycles_now();
  pqg_verdict verdict = check_and_copy(sizeof(header) + length);
  uint32_t cycles = cycles_now() - began;
  print("ROM: checked ");
  print_number(length);
  print(" bytes in ");
  print_number(cycles);
  print(" cycles\n");

  const header *copy = (const header *)RAM;
  if (!pqg_accepted(verdict)) refuse("the signature is not valid");
  if (copy->magic != MAGIC || copy->length != length || copy->zero != 0) refuse("what was signed is not an image");
  if (copy->version < *VERSION_FLOOR) refuse("the version is too old");
  *VERSION_FLOOR = copy->version;
  print("ROM: starting version ");
  print_number(copy->version);
  print("\n");
  ((void (*)(void))(uintptr_t)(copy + 1))();
  halt();
}
