/* SPDX-License-Identifier: Apache-2.0 */
/* Where the vault is, and what its slots hold. */
#ifndef KEYS_H
#define KEYS_H

#include "soc.h"
#include "vault.h"

#define VAULT REGISTER(0x50001000)

#define SIGNER PQG_KIND_ML_DSA_44
#define KEM    PQG_KIND_ML_KEM_768

#define ATTESTATION_KEY ((pqg_key){0, SIGNER}) /* the same under any firmware, and only quotes */
#define IDENTITY_KEY    ((pqg_key){1, SIGNER}) /* bound to this firmware */
#define SESSION_KEY     ((pqg_key){2, KEM})    /* new for each session */

static inline uint32_t read_vault(void *context, uint32_t offset) {
  (void)context;
  return VAULT[offset / 4];
}

static inline void write_vault(void *context, uint32_t offset, uint32_t value) {
  (void)context;
  VAULT[offset / 4] = value;
}

static const pqg_platform vault_platform = {read_vault, write_vault, NULL, NULL, VAULT_MAX_POLLS};

/* Nothing may run on after a step has failed, least of all with the vault unlocked. */
static inline void require(pqg_result result) {
  if (result == PQG_OK) return;
  print("the vault answered ");
  print_number(result);
  print("\n");
  halt();
}

#endif
