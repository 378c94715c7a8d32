/* SPDX-License-Identifier: Apache-2.0 */
/* The commands of a vault. Compile pqg_vault_calls.c beside pqg.c, and open the device with pqg_init.
 *
 * A zeroise costs a vault its keys until the next reset. So these calls check their arguments before they start: a
 * buffer of the wrong size gives PQG_BAD_BUFFER, and a null pointer or an overlap PQG_MISUSE, and nothing changes.
 * A timeout or a bus fault still zeroises. Where the random streams stay behind the registers, the platform's hook
 * supplies raw noise, which the vault tests itself. If it fails, the call gives PQG_NO_RANDOM and the keys stay. */
#ifndef PQG_VAULT_CALLS_H
#define PQG_VAULT_CALLS_H

#include "pqg.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum pqg_kind {
  PQG_KIND_ML_KEM_512 = 1, PQG_KIND_ML_KEM_768, PQG_KIND_ML_KEM_1024,
  PQG_KIND_ML_DSA_44, PQG_KIND_ML_DSA_65, PQG_KIND_ML_DSA_87
} pqg_kind;

/* Rules, to OR together. */
#define PQG_QUOTE_ONLY 1u
#define PQG_BOUND      2u
#define PQG_TO_HOST    4u

#define PQG_DIGEST_BYTES 64u
#define PQG_SHARED_BYTES 32u

/* Constants for a constant kind, and 0 for a kind that has no such thing. */
#define PQG_BY_KIND(kind, a, b, c, d, e, f) \
  ((kind) == 1 ? a : (kind) == 2 ? b : (kind) == 3 ? c : (kind) == 4 ? d : (kind) == 5 ? e : (kind) == 6 ? f : 0u)
#define PQG_KIND_PK_BYTES(kind)         PQG_BY_KIND(kind, 800u, 1184u, 1568u, 1312u, 1952u, 2592u)
#define PQG_KIND_CIPHERTEXT_BYTES(kind) PQG_BY_KIND(kind, 768u, 1088u, 1568u, 0u, 0u, 0u)
#define PQG_KIND_SIGNATURE_BYTES(kind)  PQG_BY_KIND(kind, 0u, 0u, 0u, 2420u, 3309u, 4627u)

/* A slot, with the kind of key that it holds or is to hold. The vault refuses another kind. */
typedef struct pqg_key {
  uint8_t slot;
  pqg_kind kind;
} pqg_key;

/* Pass NULL and 0 where sdi is a port, whose source then sends the 64 bytes. */
pqg_result pqg_vault_provision(pqg_device *device, const uint8_t *secret, size_t length);
pqg_result pqg_vault_extend(pqg_device *device, uint8_t measurement[PQG_DIGEST_BYTES], const uint8_t *message,
                            size_t length);
pqg_result pqg_vault_lock(pqg_device *device);

pqg_result pqg_vault_derive(pqg_device *device, pqg_key key, uint8_t rules, uint8_t *pk, size_t size,
                            const uint8_t *label, size_t length);
pqg_result pqg_vault_generate(pqg_device *device, pqg_key key, uint8_t rules, uint8_t *pk, size_t size);
pqg_result pqg_vault_public_key(pqg_device *device, pqg_key key, uint8_t *pk, size_t size);
pqg_result pqg_vault_erase(pqg_device *device, uint8_t slot);

/* A form may have a context and nothing else. NULL has none. */
pqg_result pqg_vault_sign(pqg_device *device, pqg_key key, const pqg_form *form, uint8_t *signature, size_t size,
                          const uint8_t *message, size_t length);
pqg_result pqg_vault_quote(pqg_device *device, pqg_key key, uint8_t *signature, size_t size, const uint8_t *nonce,
                           size_t length);
pqg_verdict pqg_vault_verify(pqg_device *device, pqg_kind kind, const pqg_form *form, pqg_bytes pk, pqg_bytes signature,
                             pqg_bytes message);

/* Software sees a shared secret under PQG_TO_HOST, or if sdo is behind the registers. It then follows the ciphertext
 * in `result`. Where DECAPS shows it to nobody but the cipher on sdo, `secret` must be NULL. */
pqg_result pqg_vault_encaps(pqg_device *device, pqg_kind kind, uint8_t rules, uint8_t *result, size_t size,
                            const uint8_t *pk, size_t length);
pqg_result pqg_vault_decaps(pqg_device *device, pqg_key key, uint8_t *secret, const uint8_t *ciphertext, size_t length);

pqg_result pqg_vault_digest(pqg_device *device, uint8_t digest[PQG_DIGEST_BYTES], const uint8_t *message,
                            size_t length);
/* From 1 to 65,536 bytes. */
pqg_result pqg_vault_random(pqg_device *device, uint8_t *bytes, size_t count);

#ifdef __cplusplus
}
#endif

#endif
