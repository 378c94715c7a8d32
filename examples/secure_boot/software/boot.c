/* The boot ROM. An image in flash is the firmware's length (4 bytes, little-endian), the firmware, and a padded
 * Falcon-512 signature of the firmware. */
#include "pqg_falcon_512.h"
#include "soc.h"

#define SIGNATURE_BYTES 666

static uint32_t read_register(void *context, uint32_t offset) {
  (void)context;
  return FALCON[offset / 4];
}

static void write_register(void *context, uint32_t offset, uint32_t value) {
  (void)context;
  FALCON[offset / 4] = value;
}

static const pqg_platform platform = {read_register, write_register, NULL, NULL, PQG_FALCON_512_MAX_POLLS};

static __attribute__((noreturn)) void refuse(const char *reason) {
  print("ROM: refused: ");
  print(reason);
  print("\n");
  halt();
}

__attribute__((section(".entry"), noreturn)) void start(void) {
  uint32_t length = FLASH[0];
  if (length == 0 || length > FIRMWARE_MAX - SIGNATURE_BYTES) refuse("the image's length is impossible");

  /* The copy is what is checked and what runs, so flash cannot change between the two. */
  for (uint32_t i = 0; 4 * i < length + SIGNATURE_BYTES; i++) FIRMWARE[i] = FLASH[1 + i];
  const uint8_t *firmware = (const uint8_t *)FIRMWARE;

  pqg_device falcon;
  if (pqg_init(&falcon, &platform, PQG_FALCON_512_ID) != PQG_OK) refuse("there is no verifier");
  uint32_t began = cycles_now();
  if (pqg_load_pk(&falcon, OTP, PQG_FALCON_512_PK_BYTES) != PQG_OK) refuse("the public key is malformed");
  pqg_verdict verdict = pqg_verify(&falcon, firmware + length, SIGNATURE_BYTES, firmware, length);
  uint32_t cycles = cycles_now() - began;

  print("ROM: checked ");
  print_number(length);
  print(" bytes in ");
  print_number(cycles);
  print(" cycles\n");
  if (!pqg_accepted(verdict)) refuse("the signature is not valid");
  print("ROM: the signature is valid\n");
  ((void (*)(void))(uintptr_t)FIRMWARE)();
  halt();
}
