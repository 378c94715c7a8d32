/* SPDX-License-Identifier: Apache-2.0 */
/* Keys, key exchange and encryption. Errors stick, so each call returns the result of its last step. */

static pqg_result send_packet(pqg_device *device, pqg_stream stream, const uint8_t *bytes, size_t length) {
  pqg_send(device, stream, bytes, length);
  return pqg_end_packet(device, stream);
}

static pqg_result finish_with(pqg_device *device, pqg_stream stream, const uint8_t *bytes, size_t length) {
  send_packet(device, stream, bytes, length);
  return pqg_finish(device);
}

static void send_number(pqg_device *device, uint32_t number, size_t width) {
  uint8_t bytes[4];
  for (size_t i = 0; i < width; i++) bytes[i] = (uint8_t)(number >> 8 * i);
  pqg_send(device, PQG_SECRET, bytes, width);
  wipe(bytes, width);
}

pqg_result pqg_load_pk(pqg_device *device, const uint8_t *pk, size_t length) {
  pqg_begin(device, PQG_CMD_LOAD_PK, NULL, 0, NULL, 0);
  return finish_with(device, PQG_PUBLIC, pk, length);
}

pqg_result pqg_load_sk(pqg_device *device, const uint8_t *sk, size_t length) {
  pqg_begin(device, PQG_CMD_LOAD_SK, NULL, 0, NULL, 0);
  return finish_with(device, PQG_SECRET, sk, length);
}

pqg_result pqg_load_seed(pqg_device *device, const uint8_t *seed, size_t length) {
  pqg_begin(device, PQG_CMD_LOAD_SEED, NULL, 0, NULL, 0);
  return finish_with(device, PQG_SECRET, seed, length);
}

pqg_result pqg_keygen(pqg_device *device, uint8_t *pk, size_t pk_size, uint8_t *sk, size_t sk_size) {
  pqg_begin(device, PQG_CMD_KEYGEN, pk, pk_size, sk, sk_size);
  return pqg_finish(device);
}

pqg_result pqg_encaps(pqg_device *device, uint8_t *ciphertext, size_t ciphertext_size, uint8_t *secret,
                      size_t secret_size) {
  pqg_begin(device, PQG_CMD_ENCAPS, ciphertext, ciphertext_size, secret, secret_size);
  return pqg_finish(device);
}

static pqg_result open_ciphertext(pqg_device *device, uint32_t command, uint8_t *secret, size_t size,
                                  const uint8_t *ciphertext, size_t length) {
  if (pqg_overlap(secret, size, ciphertext, length)) return PQG_MISUSE;
  pqg_begin(device, command, NULL, 0, secret, size);
  return finish_with(device, PQG_PUBLIC, ciphertext, length);
}

pqg_result pqg_decaps(pqg_device *device, uint8_t *secret, size_t size, const uint8_t *ciphertext, size_t length) {
  return open_ciphertext(device, PQG_CMD_DECAPS, secret, size, ciphertext, length);
}

pqg_result pqg_load_seed_shared(pqg_device *device, const uint8_t *shares, size_t length) {
  pqg_begin(device, PQG_CMD_LOAD_SEED_SHARED, NULL, 0, NULL, 0);
  return finish_with(device, PQG_SECRET, shares, length);
}

pqg_result pqg_keygen_shared(pqg_device *device, uint8_t *pk, size_t pk_size, uint8_t *shares, size_t shares_size) {
  pqg_begin(device, PQG_CMD_KEYGEN_SHARED, pk, pk_size, shares, shares_size);
  return pqg_finish(device);
}

pqg_result pqg_encaps_shared(pqg_device *device, uint8_t *ciphertext, size_t ciphertext_size, uint8_t *shares,
                             size_t shares_size) {
  pqg_begin(device, PQG_CMD_ENCAPS_SHARED, ciphertext, ciphertext_size, shares, shares_size);
  return pqg_finish(device);
}

pqg_result pqg_decaps_shared(pqg_device *device, uint8_t *shares, size_t size, const uint8_t *ciphertext,
                             size_t length) {
  return open_ciphertext(device, PQG_CMD_DECAPS_SHARED, shares, size, ciphertext, length);
}

pqg_result pqg_encrypt(pqg_device *device, uint8_t *ciphertext, size_t size, const uint8_t *plaintext, size_t length) {
  if (pqg_overlap(ciphertext, size, plaintext, length)) return PQG_MISUSE;
  pqg_begin(device, PQG_CMD_ENCRYPT, ciphertext, size, NULL, 0);
  return finish_with(device, PQG_SECRET, plaintext, length);
}

pqg_result pqg_decrypt(pqg_device *device, uint8_t *plaintext, size_t size, const uint8_t *ciphertext, size_t length) {
  return open_ciphertext(device, PQG_CMD_DECRYPT, plaintext, size, ciphertext, length);
}

static pqg_result multiply(pqg_device *device, uint32_t command, uint8_t *product, size_t size,
                           const uint8_t *coefficients, size_t n, const uint16_t *positions, size_t count) {
  if (pqg_overlap(product, size, coefficients, n) || pqg_overlap(product, size, positions, 2 * count)) {
    return PQG_MISUSE;
  }
  if (pqg_begin(device, command, NULL, 0, product, size) == PQG_OK && positions == NULL) fail(device, PQG_MISUSE);
  for (size_t i = 0; i < count && under_way(device) == PQG_OK; i++) send_number(device, positions[i], 2);
  pqg_end_packet(device, PQG_SECRET);
  return finish_with(device, PQG_PUBLIC, coefficients, n);
}

pqg_result pqg_multiply(pqg_device *device, uint8_t *product, const uint8_t *coefficients, size_t n,
                        const uint16_t *positions, size_t count) {
  return multiply(device, PQG_CMD_MULTIPLY, product, n, coefficients, n, positions, count);
}

pqg_result pqg_multiply_short(pqg_device *device, uint8_t *product, size_t size, const uint8_t *coefficients, size_t n,
                              const uint16_t *positions, size_t count) {
  return multiply(device, PQG_CMD_MULTIPLY_SHORT, product, size, coefficients, n, positions, count);
}

pqg_result pqg_load_positions(pqg_device *device, const uint32_t *positions, size_t count) {
  if (pqg_begin(device, PQG_CMD_LOAD_SK, NULL, 0, NULL, 0) == PQG_OK && positions == NULL) fail(device, PQG_MISUSE);
  for (size_t i = 0; i < count && under_way(device) == PQG_OK; i++) send_number(device, positions[i], 4);
  return finish_with(device, PQG_SECRET, NULL, 0);
}

pqg_result pqg_decode(pqg_device *device, uint8_t *error, size_t size, const uint8_t *ciphertext, size_t length) {
  return open_ciphertext(device, PQG_CMD_DECODE, error, size, ciphertext, length);
}
