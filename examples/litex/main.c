/* SPDX-License-Identifier: Apache-2.0 */
/* Runs NIST's KEM calls on the core, and prints both sides' shared secret. */
#include <generated/csr.h>
#include <generated/mem.h>

#include "api.h"
#include "entropy.h"

#define REGISTER(address) (*(volatile uint32_t *)(address))

static uint32_t read_register(void *context, uint32_t offset) {
  (void)context;
  return REGISTER(PQG_BASE + offset);
}

static void write_register(void *context, uint32_t offset, uint32_t value) {
  (void)context;
  REGISTER(PQG_BASE + offset) = value;
}

/* A stand-in, so that run.py can repeat the exchange in software. A product needs a true random generator here. */
static int draw_random(void *context, uint8_t *bytes, size_t count) {
  size_t *used = context;
  if (count > sizeof entropy - *used) return -1;
  while (count-- > 0) *bytes++ = entropy[(*used)++];
  return 0;
}

static void print(const char *text) {
  while (*text) {
    while (REGISTER(CSR_UART_TXFULL_ADDR)) continue;
    REGISTER(CSR_UART_RXTX_ADDR) = (uint8_t)*text++;
  }
}

static void print_secret(const char *who, const uint8_t *secret) {
  print(who);
  for (int i = 0; i < CRYPTO_BYTES; i++) {
    char digits[] = {"0123456789abcdef"[secret[i] >> 4], "0123456789abcdef"[secret[i] & 15], 0};
    print(digits);
  }
  print("\n");
}

void run(void) {
  uint8_t pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES], ciphertext[CRYPTO_CIPHERTEXTBYTES];
  uint8_t sent[CRYPTO_BYTES], received[CRYPTO_BYTES];
  size_t used = 0;
  pqg_platform platform = {read_register, write_register, draw_random, &used, PQG_CORE_MAX_POLLS};
  pqg_device device;

  pqg_nist_attach(&device);
  if (pqg_init(&device, &platform, PQG_CORE_ID) != PQG_OK || crypto_kem_keypair(pk, sk) != 0 ||
      crypto_kem_enc(ciphertext, sent, pk) != 0 || crypto_kem_dec(received, ciphertext, sk) != 0) {
    print("the core failed\n");
  } else {
    print_secret("encapsulated: ", sent);
    print_secret("decapsulated: ", received);
  }
  print("done\n");
}

/* The CPU starts here, with no stack. */
__attribute__((section(".entry"), naked)) void start(void) {
  __asm__ volatile("li sp, %0\n call run\n 1: j 1b" : : "i"(SRAM_BASE + SRAM_SIZE));
}
