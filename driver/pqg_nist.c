/* SPDX-License-Identifier: Apache-2.0 */
#include "api.h"

static pqg_device *attached;

void pqg_nist_attach(pqg_device *device) { attached = device; }

/* The sizes of api.h are those of the design's own set. */
static bool usable(void) { return attached != NULL && pqg_choose_set(attached, 0) == PQG_OK; }

/* Volatile, so that the compiler does not turn it into memmove. */
static inline void move(volatile unsigned char *to, const unsigned char *from, size_t count) {
  if ((uintptr_t)to <= (uintptr_t)from) {
    for (size_t i = 0; i < count; i++) to[i] = from[i];
  } else {
    while (count-- > 0) to[count] = from[count];
  }
}

/* Ends a call that handled a secret. If it failed, its secret result or its signature becomes zeros. */
static inline int conclude(pqg_result result, volatile unsigned char *secret, size_t size) {
  if (pqg_zeroize(attached) == PQG_OK && result == PQG_OK) return 0;
  while (size-- > 0) secret[size] = 0;
  return -1;
}

#if PQG_NIST_KEYPAIR || PQG_NIST_KEM
static int make_keypair(unsigned char *pk, unsigned char *sk) {
  if (!usable()) return -1;
  pqg_result result = pqg_keygen(attached, pk, CRYPTO_PUBLICKEYBYTES, sk, CRYPTO_SECRETKEYBYTES);
  return conclude(result, sk, CRYPTO_SECRETKEYBYTES);
}
#endif

#if PQG_NIST_KEM
int crypto_kem_keypair(unsigned char *pk, unsigned char *sk) { return make_keypair(pk, sk); }

int crypto_kem_enc(unsigned char *ct, unsigned char *ss, const unsigned char *pk) {
  if (!usable() || pqg_overlap(ct, CRYPTO_CIPHERTEXTBYTES, pk, CRYPTO_PUBLICKEYBYTES) ||
      pqg_overlap(ss, CRYPTO_BYTES, pk, CRYPTO_PUBLICKEYBYTES)) {
    return -1;
  }
  pqg_result result = pqg_load_pk(attached, pk, CRYPTO_PUBLICKEYBYTES);
  if (result == PQG_OK) result = pqg_encaps(attached, ct, CRYPTO_CIPHERTEXTBYTES, ss, CRYPTO_BYTES);
  return conclude(result, ss, CRYPTO_BYTES);
}

int crypto_kem_dec(unsigned char *ss, const unsigned char *ct, const unsigned char *sk) {
  if (!usable() || pqg_overlap(ss, CRYPTO_BYTES, ct, CRYPTO_CIPHERTEXTBYTES) ||
      pqg_overlap(ss, CRYPTO_BYTES, sk, CRYPTO_SECRETKEYBYTES)) {
    return -1;
  }
  pqg_result result = pqg_load_sk(attached, sk, CRYPTO_SECRETKEYBYTES);
  if (result == PQG_OK) result = pqg_decaps(attached, ss, CRYPTO_BYTES, ct, CRYPTO_CIPHERTEXTBYTES);
  return conclude(result, ss, CRYPTO_BYTES);
}
#endif

#if PQG_NIST_KEYPAIR
int crypto_sign_keypair(unsigned char *pk, unsigned char *sk) { return make_keypair(pk, sk); }
#endif

/* Where a signed message has its two parts. */
#define MESSAGE_AT (PQG_NIST_SIGNATURE_FIRST ? CRYPTO_BYTES : 0)
#define SIGNATURE_AT(message_length) (PQG_NIST_SIGNATURE_FIRST ? 0 : (message_length))

#if PQG_NIST_SIGN
int crypto_sign(unsigned char *sm, unsigned long long *smlen, const unsigned char *m, unsigned long long mlen,
                const unsigned char *sk) {
  *smlen = 0;
  if (!usable() || mlen > SIZE_MAX - CRYPTO_BYTES) return -1;
  size_t length = (size_t)mlen, total = length + CRYPTO_BYTES;
  if (pqg_overlap(sm, total, sk, CRYPTO_SECRETKEYBYTES)) return -1;
  move(sm + MESSAGE_AT, m, length);
  pqg_result result = pqg_load_sk(attached, sk, CRYPTO_SECRETKEYBYTES);
  if (result == PQG_OK) result = pqg_sign(attached, sm + SIGNATURE_AT(length), CRYPTO_BYTES, sm + MESSAGE_AT, length);
  if (conclude(result, sm + SIGNATURE_AT(length), CRYPTO_BYTES) != 0) {
    /* A message inside `sm` goes back to its place, so that a second try signs the same bytes. */
    if (pqg_overlap(sm, total, m, length)) move((unsigned char *)(uintptr_t)m, sm + MESSAGE_AT, length);
    return -1;
  }
  *smlen = total;
  return 0;
}
#endif

#if PQG_NIST_OPEN
/* Finds the message in a signed message and starts VERIFY with its signature. NULL if it is malformed. */
#if PQG_NIST_FALCON_ENVELOPE
/* length (2 bytes, big-endian, of the last two parts), nonce, message, header, body. A detached signature has the
 * header first, with 0x30 in place of 0x20; the core checks its low half, but would also take the CT format, which
 * no signed message has. The padded variants put a detached signature before the message, and its header is too
 * large to begin a length. */
static const unsigned char *begin_opening(const unsigned char *sm, size_t total, size_t *length) {
  enum { NonceAt = 2, NonceBytes = 40, MessageAt = NonceAt + NonceBytes };
  if (total < MessageAt) return NULL;
  if (sm[0] == 0x39 || sm[0] == 0x3A) {
    size_t padded_bytes = sm[0] == 0x39 ? 666 : 1280;
    if (total < padded_bytes) return NULL;
    pqg_verify_begin(attached, sm, padded_bytes);
    *length = total - padded_bytes;
    return sm + padded_bytes;
  }

  size_t tail_bytes = (size_t)sm[0] << 8 | sm[1];
  if (tail_bytes < 2 || tail_bytes > total - MessageAt) return NULL;
  const unsigned char *tail = sm + total - tail_bytes;
  if ((tail[0] & 0xF0) != 0x20) return NULL;
  uint8_t header = (uint8_t)(tail[0] ^ 0x10);

  pqg_begin(attached, PQG_CMD_VERIFY, NULL, 0, NULL, 0);
  pqg_send(attached, PQG_PUBLIC, &header, 1);
  pqg_send(attached, PQG_PUBLIC, sm + NonceAt, NonceBytes);
  pqg_send(attached, PQG_PUBLIC, tail + 1, tail_bytes - 1);
  pqg_end_packet(attached, PQG_PUBLIC);
  *length = total - MessageAt - tail_bytes;
  return sm + MessageAt;
}
#else
static const unsigned char *begin_opening(const unsigned char *sm, size_t total, size_t *length) {
  if (total < CRYPTO_BYTES) return NULL;
  *length = total - CRYPTO_BYTES;
  pqg_verify_begin(attached, sm + SIGNATURE_AT(*length), CRYPTO_BYTES);
  return sm + MESSAGE_AT;
}
#endif

int crypto_sign_open(unsigned char *m, unsigned long long *mlen, const unsigned char *sm, unsigned long long smlen,
                     const unsigned char *pk) {
  size_t length = 0;
  *mlen = 0;
  if (!usable() || (size_t)smlen != smlen) return -1;
  if (pqg_load_pk(attached, pk, CRYPTO_PUBLICKEYBYTES) != PQG_OK) return -1;
  const unsigned char *message = begin_opening(sm, (size_t)smlen, &length);
  if (message == NULL) return -1;
  pqg_update(attached, message, length);
  if (!pqg_accepted(pqg_verify_finish(attached))) return -1;
  move(m, message, length);
  *mlen = length;
  return 0;
}
#endif
