/* SPDX-License-Identifier: Apache-2.0 */
/* The firmware. It answers a challenge with a certificate request, a key for this session and a quote that covers
 * both, and then shows that it has the session's secret. It reads words from the link, and prints lines of hex. */
#include "keys.h"

#define CHALLENGE_BYTES 32
#define PK_BYTES        PQG_KIND_PK_BYTES(SIGNER)
#define SIGNATURE_BYTES PQG_KIND_SIGNATURE_BYTES(SIGNER)

/* PKCS #10 in DER: the name, the key and no attributes; then the algorithm, and the signature of those three. */
#define HEAD(tag, length) tag, 0x82, (length) >> 8, (length) & 0xFF
#define ML_DSA_44         0x30, 11, 0x06, 9, 0x60, 0x86, 0x48, 0x01, 0x65, 0x03, 0x04, 0x03, 17
#define NAME              0x30, 17, 0x31, 15, 0x30, 13, 0x06, 3, 0x55, 0x04, 0x03, 0x0C, 6, 'd', 'e', 'v', 'i', 'c', 'e'
#define LENGTH_OF(...)    sizeof((const uint8_t[]){__VA_ARGS__})
#define KEY_HEAD          ML_DSA_44, HEAD(0x03, 1 + PK_BYTES), 0
#define INFO_HEAD         0x02, 1, 0, NAME, HEAD(0x30, LENGTH_OF(KEY_HEAD) + PK_BYTES), KEY_HEAD
#define NO_ATTRIBUTES     0xA0, 0
#define SIGNATURE_HEAD    ML_DSA_44, HEAD(0x03, 1 + SIGNATURE_BYTES), 0

enum {
  InfoAt = 4,
  InfoBytes = 4 + LENGTH_OF(INFO_HEAD) + PK_BYTES + LENGTH_OF(NO_ATTRIBUTES),
  RequestBytes = InfoAt + InfoBytes + LENGTH_OF(SIGNATURE_HEAD) + SIGNATURE_BYTES
};

/* Volatile, so that the compiler does not call memcpy. Returns the end. */
static uint8_t *put(uint8_t *to, const volatile uint8_t *bytes, size_t count) {
  while (count-- > 0) *to++ = *bytes++;
  return to;
}

static void make_request(pqg_device *vault, uint8_t request[RequestBytes]) {
  static const uint8_t before_key[] = {HEAD(0x30, RequestBytes - InfoAt), HEAD(0x30, InfoBytes - 4), INFO_HEAD};
  static const uint8_t after_key[] = {NO_ATTRIBUTES, SIGNATURE_HEAD};
  uint8_t *pk = put(request, before_key, sizeof before_key);
  uint8_t *signature = put(pk + PK_BYTES, after_key, sizeof after_key);
  require(pqg_vault_public_key(vault, IDENTITY_KEY, pk, PK_BYTES));
  require(pqg_vault_sign(vault, IDENTITY_KEY, NULL, signature, SIGNATURE_BYTES, request + InfoAt, InfoBytes));
}

static void receive(uint8_t *bytes, size_t count) {
  for (uint8_t *end = bytes + count; bytes < end;) {
    while (!*LINK_READY) continue;
    uint32_t word = *LINK_WORD;
    bytes = put(bytes, (const uint8_t *)&word, sizeof word);
  }
}

static void send(const char *name, const uint8_t *bytes, size_t count) {
  static const char digits[] = "0123456789abcdef";
  print(name);
  for (size_t i = 0; i < count; i++) print((char[]){digits[bytes[i] >> 4], digits[bytes[i] & 15], '\0'});
  print("\n");
}

__attribute__((section(".entry"))) void start(void) {
  pqg_device vault;
  struct {
    uint8_t challenge[CHALLENGE_BYTES], request[RequestBytes], key[PQG_KIND_PK_BYTES(KEM)];
  } nonce;
  uint8_t quote[SIGNATURE_BYTES], ciphertext[PQG_KIND_CIPHERTEXT_BYTES(KEM)];
  uint8_t secret[PQG_SHARED_BYTES], proof[PQG_DIGEST_BYTES];

  require(pqg_init(&vault, &vault_platform, VAULT_ID));
#ifdef ALTERED
  /* Other firmware would like to pass for the real one, but it cannot derive that one's keys. */
  print("derive ");
  print(pqg_vault_derive(&vault, IDENTITY_KEY, 0, quote, PK_BYTES, NULL, 0) == PQG_LOCKED ? "LOCKED\n" : "allowed\n");
#endif
  receive(nonce.challenge, sizeof nonce.challenge);
  make_request(&vault, nonce.request);
  require(pqg_vault_generate(&vault, SESSION_KEY, PQG_TO_HOST, nonce.key, sizeof nonce.key));
  require(pqg_vault_quote(&vault, ATTESTATION_KEY, quote, sizeof quote, (const uint8_t *)&nonce, sizeof nonce));
  send("request ", nonce.request, sizeof nonce.request);
  send("key ", nonce.key, sizeof nonce.key);
  send("quote ", quote, sizeof quote);

  receive(ciphertext, sizeof ciphertext);
  require(pqg_vault_decaps(&vault, SESSION_KEY, secret, ciphertext, sizeof ciphertext));
  require(pqg_vault_erase(&vault, SESSION_KEY.slot));
  require(pqg_vault_digest(&vault, proof, secret, sizeof secret));
  send("proof ", proof, sizeof proof);
}
