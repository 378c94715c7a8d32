/* SPDX-License-Identifier: Apache-2.0 */
/* NIST's signature and KEM calls on a core. An export's api.h includes this, and says which of them its core does
 * wholly in RTL; the others are not declared.
 *
 * They return 0 on success and -1 otherwise. Randomness comes from the platform's hook, so a hook that calls NIST's
 * randombytes reproduces the known answers. ML-DSA and SLH-DSA sign in the ordinary form. As with software, no secret
 * outlives a call: each but crypto_sign_open zeroises the core, and each undoes pqg_choose_set.
 * Only a message and its signed message may overlap. A call that would write over another input fails.
 * To link two cores' calls into one program, give each a prefix, such as -DPQG_NIST_PREFIX=falcon_. */
#ifndef PQG_NIST_H
#define PQG_NIST_H

#include "pqg.h"

#ifdef PQG_NIST_PREFIX
#define PQG_NIST_JOIN(prefix, name) prefix##name
#define PQG_NIST_NAME(prefix, name) PQG_NIST_JOIN(prefix, name)
#define pqg_nist_attach PQG_NIST_NAME(PQG_NIST_PREFIX, pqg_nist_attach)
#define crypto_sign_keypair PQG_NIST_NAME(PQG_NIST_PREFIX, crypto_sign_keypair)
#define crypto_sign PQG_NIST_NAME(PQG_NIST_PREFIX, crypto_sign)
#define crypto_sign_open PQG_NIST_NAME(PQG_NIST_PREFIX, crypto_sign_open)
#define crypto_kem_keypair PQG_NIST_NAME(PQG_NIST_PREFIX, crypto_kem_keypair)
#define crypto_kem_enc PQG_NIST_NAME(PQG_NIST_PREFIX, crypto_kem_enc)
#define crypto_kem_dec PQG_NIST_NAME(PQG_NIST_PREFIX, crypto_kem_dec)
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Names the initialised device that the calls use. Until then they fail. */
void pqg_nist_attach(pqg_device *device);

#if PQG_NIST_KEYPAIR
int crypto_sign_keypair(unsigned char *pk, unsigned char *sk);
#endif

#if PQG_NIST_SIGN
/* `sm` has room for mlen + CRYPTO_BYTES, and may overlap `m`. A failure leaves `m` as it was. */
int crypto_sign(unsigned char *sm, unsigned long long *smlen, const unsigned char *m, unsigned long long mlen,
                const unsigned char *sk);
#endif

#if PQG_NIST_OPEN
/* `m` has room for smlen bytes, and may overlap `sm`. It is written only if the signature is valid. */
int crypto_sign_open(unsigned char *m, unsigned long long *mlen, const unsigned char *sm, unsigned long long smlen,
                     const unsigned char *pk);
#endif

#if PQG_NIST_KEM
int crypto_kem_keypair(unsigned char *pk, unsigned char *sk);
int crypto_kem_enc(unsigned char *ct, unsigned char *ss, const unsigned char *pk);
/* A ciphertext that is rejected gives 0 and an unrelated secret. */
int crypto_kem_dec(unsigned char *ss, const unsigned char *ct, const unsigned char *sk);
#endif

#ifdef __cplusplus
}
#endif

#endif
