/* SPDX-License-Identifier: Apache-2.0 */
/* The boot ROM's last step: it measures the firmware that it has checked, derives the keys and locks the vault. */
#include "keys.h"
#include "slots.h"

#define LABEL(text) (const uint8_t *)text, sizeof text - 1

void before_start(const header *copy) {
  pqg_device vault;
  uint8_t measurement[PQG_DIGEST_BYTES], pk[PQG_KIND_PK_BYTES(SIGNER)];
  require(pqg_init(&vault, &vault_platform, VAULT_ID));
  require(pqg_vault_provision(&vault, NULL, 0));
  require(pqg_vault_extend(&vault, measurement, (const uint8_t *)copy, sizeof *copy + copy->length));
  require(pqg_vault_derive(&vault, ATTESTATION_KEY, PQG_QUOTE_ONLY, pk, sizeof pk, LABEL("attestation")));
  require(pqg_vault_derive(&vault, IDENTITY_KEY, PQG_BOUND, pk, sizeof pk, LABEL("identity")));
  require(pqg_vault_lock(&vault));
  print("ROM: measured the firmware, and locked the vault\n");
}
