/* SPDX-License-Identifier: Apache-2.0 */
/* Makes each of the vault's calls on the bus model, with every stream behind the registers, and prints the results. */
#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "bus_model.h"
#include "pqg_vault_self_test.h"

#define TEXT(text) (const uint8_t *)text, sizeof text - 1
#define ALL(array) array, sizeof array

static uint32_t read_hook(void *context, uint32_t offset) { return (void)context, bus_read(offset); }

static void write_hook(void *context, uint32_t offset, uint32_t value) { (void)context, bus_write(offset, value); }

static bool has_noise = true;

/* Noise that passes the vault's health tests, and that the driver's own would refuse for coming again. */
static int noise_hook(void *context, uint8_t *bytes, size_t count) {
  for (size_t i = 0; i < count; i++) bytes[i] = (uint8_t)i;
  return (void)context, has_noise ? 0 : -1;
}

static void show(const uint8_t *bytes, size_t count) {
  while (count-- > 0) printf("%02x", *bytes++);
  printf("\n");
}

int main(void) {
  static const pqg_platform platform = {read_hook, write_hook, noise_hook, NULL, PQG_VAULT_MAX_POLLS};
  static uint8_t secret[64], digest[PQG_DIGEST_BYTES], random[301], shared[PQG_SHARED_BYTES];
  static uint8_t kem_pk[800], sealed[768 + PQG_SHARED_BYTES], pk[1312], signature[2420];
  const pqg_key kem = {0, PQG_KIND_ML_KEM_512}, signer = {1, PQG_KIND_ML_DSA_44}, other = {1, PQG_KIND_ML_KEM_512};
  const pqg_form form = {TEXT("context"), PQG_NO_PREHASH, false, false, NULL};
  const pqg_form hashed = {NULL, 0, PQG_SHA2_512, false, false, NULL};
  const pqg_bytes key = {ALL(pk)}, signed_by = {ALL(signature)}, message = {TEXT("message")};
  pqg_device vault;

  assert(pqg_init(&vault, &platform, PQG_VAULT_ID) == PQG_OK);
  assert(pqg_vault_provision(&vault, ALL(secret)) == PQG_OK);
  assert(pqg_vault_extend(&vault, digest, TEXT("boot")) == PQG_OK);
  show(ALL(digest));

  /* A source that fails costs nothing, and nor does raw noise in a command that the vault's own calls do not make. */
  has_noise = false;
  assert(pqg_vault_random(&vault, ALL(random)) == PQG_NO_RANDOM);
  assert(pqg_vault_generate(&vault, kem, 0, ALL(kem_pk)) == PQG_NO_RANDOM);
  assert(pqg_vault_encaps(&vault, kem.kind, 0, ALL(sealed), ALL(kem_pk)) == PQG_NO_RANDOM);
  assert(pqg_vault_random(&vault, random, 0) == PQG_BAD_LENGTH);
  has_noise = true;
  assert(pqg_init(&vault, &platform, PQG_VAULT_ID) == PQG_OK);
  pqg_begin(&vault, PQG_CMD_RANDOM, ALL(random), NULL, 0);
  pqg_queue(&vault, PQG_PUBLIC, (const uint8_t[]){sizeof random & 0xFF, sizeof random >> 8, 0, 0}, 4);
  while (pqg_poll(&vault)) continue;
  assert(pqg_finish(&vault) == PQG_OK);
  show(ALL(random));
  assert(pqg_vault_derive(&vault, signer, PQG_BOUND, ALL(pk), TEXT("label")) == PQG_OK);
  show(ALL(pk));

  for (uint8_t rules = 0; rules <= PQG_TO_HOST; rules += PQG_TO_HOST) {
    assert(pqg_vault_generate(&vault, kem, rules, ALL(kem_pk)) == PQG_OK);
    assert(pqg_vault_encaps(&vault, kem.kind, rules, ALL(sealed), ALL(kem_pk)) == PQG_OK);
    show(ALL(sealed));
    assert(pqg_vault_decaps(&vault, kem, NULL, sealed, 768) == PQG_BAD_BUFFER);
    assert(pqg_vault_decaps(&vault, kem, shared, sealed, 768) == PQG_OK && !memcmp(sealed + 768, ALL(shared)));
  }
  assert(pqg_vault_erase(&vault, kem.slot) == PQG_OK && pqg_vault_public_key(&vault, kem, ALL(kem_pk)) == PQG_NO_KEY);
  assert(pqg_vault_lock(&vault) == PQG_OK && pqg_vault_erase(&vault, signer.slot) == PQG_LOCKED);

  /* None of these may cost the key that signs below. */
  assert(pqg_self_test(&vault, &pqg_vault_answers) == PQG_OK);
  assert(pqg_vault_public_key(&vault, signer, ALL(kem_pk)) == PQG_BAD_BUFFER);
  assert(pqg_vault_public_key(&vault, other, ALL(kem_pk)) == PQG_BAD_KIND);
  assert(pqg_vault_quote(&vault, signer, ALL(signature), TEXT("nonce")) == PQG_FORBIDDEN);
  assert(pqg_vault_sign(&vault, signer, &hashed, ALL(signature), ALL(digest)) == PQG_MISUSE);
  assert(pqg_vault_digest(&vault, digest, NULL, 1) == PQG_MISUSE);
  assert(pqg_vault_digest(&vault, digest, ALL(digest)) == PQG_MISUSE);

  assert(pqg_vault_sign(&vault, signer, &form, ALL(signature), TEXT("message")) == PQG_OK);
  show(ALL(signature));
  assert(pqg_accepted(pqg_vault_verify(&vault, signer.kind, &form, key, signed_by, message)));
  assert(pqg_vault_verify(&vault, signer.kind, NULL, key, signed_by, message).result == PQG_REJECTED);
  return (int)bus_errors();
}
