/* SPDX-License-Identifier: Apache-2.0 */
/* Signing and verifying, in every form. */

static const pqg_form ordinary = {NULL, 0, PQG_NO_PREHASH, false, false, NULL};

static bool changes_prefix(const pqg_form *form) { return form->context_length > 0 || form->prehash != PQG_NO_PREHASH; }

pqg_result pqg_prefix(const pqg_form *form, uint8_t prefix[PQG_PREFIX_MAX], size_t *length) {
  static const uint8_t hash_oid[] = {0x06, 0x09, 0x60, 0x86, 0x48, 0x01, 0x65, 0x03, 0x04, 0x02};
  volatile uint8_t *to = prefix; /* as in wipe */
  if (form == NULL) form = &ordinary;
  *length = 0;
  if (form->internal) return changes_prefix(form) ? PQG_MISUSE : PQG_OK;
  if (form->context_length > (form->context ? PQG_CONTEXT_MAX : 0u) || (uint32_t)form->prehash > PQG_SHAKE_256) {
    return PQG_MISUSE;
  }
  *to++ = form->prehash != PQG_NO_PREHASH;
  *to++ = (uint8_t)form->context_length;
  for (size_t i = 0; i < form->context_length; i++) *to++ = form->context[i];
  if (form->prehash != PQG_NO_PREHASH) {
    for (size_t i = 0; i < sizeof hash_oid; i++) *to++ = hash_oid[i];
    *to++ = (uint8_t)form->prehash;
  }
  *length = (size_t)(to - prefix);
  return PQG_OK;
}

/* A core without a prefix refuses every other form, rather than ignore a context. Where the message has to be a
 * digest, its length catches a caller who has not hashed. */
static pqg_result send_prefix(pqg_device *device, const pqg_form *form) {
  static const uint8_t digest_bytes[] = {0, 32, 48, 64, 28, 28, 32, 28, 32, 48, 64, 32, 64};
  uint8_t prefix[PQG_PREFIX_MAX];
  size_t length;
  pqg_result state = under_way(device);
  if (state != PQG_OK) return state;
  if (!(device->config & PQG_CONFIG_PREFIXED)) {
    return form && (changes_prefix(form) || form->internal || form->deterministic) ? fail(device, PQG_MISUSE) : PQG_OK;
  }
  prefix[0] = 0; /* or GCC takes an empty prefix for a read of uninitialised bytes */
  if (pqg_prefix(form, prefix, &length) != PQG_OK) return fail(device, PQG_MISUSE);
  if (send_packet(device, PQG_PUBLIC, prefix, length) == PQG_OK && form && form->prehash != PQG_NO_PREHASH) {
    device->wants_digest = true;
    device->digest_left = digest_bytes[form->prehash];
  }
  return device->error;
}

static void fix_random(pqg_device *device, const uint8_t *pk) {
  bool needs_pk = device->config & PQG_CONFIG_DRAWS_PK_SEED;
  if (under_way(device) != PQG_OK) return;
  if ((device->config & PQG_CONFIG_RANDOM_STREAMS) || (needs_pk && pk == NULL)) fail(device, PQG_MISUSE);
  device->deterministic = true;
  device->pk = needs_pk ? pk : NULL;
}

pqg_result pqg_sign_begin_as(pqg_device *device, const pqg_form *form, uint8_t *signature, size_t size) {
  if (pqg_begin(device, PQG_CMD_SIGN, signature, size, NULL, 0) == PQG_OK) {
    device->passes_left = device->config & PQG_CONFIG_SIGNS_TWICE ? 1 : 0;
  }
  if (form && form->deterministic) fix_random(device, form->pk);
  return send_prefix(device, form);
}

pqg_result pqg_sign_again(pqg_device *device, const pqg_form *form) {
  if (under_way(device) == PQG_OK && device->passes_left == 0) fail(device, PQG_MISUSE);
  device->passes_left = 0;
  pqg_end_packet(device, PQG_PUBLIC);
  return send_prefix(device, form);
}

pqg_result pqg_verify_begin_as(pqg_device *device, const pqg_form *form, const uint8_t *signature, size_t length) {
  pqg_begin(device, PQG_CMD_VERIFY, NULL, 0, NULL, 0);
  send_packet(device, PQG_PUBLIC, signature, length);
  return send_prefix(device, form);
}

pqg_result pqg_sign_begin(pqg_device *device, uint8_t *signature, size_t size) {
  return pqg_sign_begin_as(device, NULL, signature, size);
}

pqg_result pqg_verify_begin(pqg_device *device, const uint8_t *signature, size_t length) {
  return pqg_verify_begin_as(device, NULL, signature, length);
}

pqg_result pqg_update(pqg_device *device, const uint8_t *piece, size_t length) {
  return pqg_send(device, PQG_PUBLIC, piece, length);
}

pqg_result pqg_sign_finish(pqg_device *device) { return finish_with(device, PQG_PUBLIC, NULL, 0); }

pqg_verdict pqg_verify_finish(pqg_device *device) {
  pqg_end_packet(device, PQG_PUBLIC);
  return pqg_verdict_of(device);
}

static bool overlaps_form(const uint8_t *signature, size_t size, const pqg_form *form) {
  return form && (pqg_overlap(signature, size, form->context, form->context_length) ||
                  (form->deterministic && pqg_overlap(signature, size, form->pk, LongestSeed)));
}

pqg_result pqg_sign_as(pqg_device *device, const pqg_form *form, uint8_t *signature, size_t size,
                       const uint8_t *message, size_t length) {
  if (pqg_overlap(signature, size, message, length) || overlaps_form(signature, size, form)) return PQG_MISUSE;
  pqg_sign_begin_as(device, form, signature, size);
  pqg_update(device, message, length);
  if (device->passes_left > 0) {
    pqg_sign_again(device, form);
    pqg_update(device, message, length);
  }
  return pqg_sign_finish(device);
}

pqg_verdict pqg_verify_as(pqg_device *device, const pqg_form *form, const uint8_t *signature, size_t signature_length,
                          const uint8_t *message, size_t message_length) {
  pqg_verify_begin_as(device, form, signature, signature_length);
  pqg_update(device, message, message_length);
  return pqg_verify_finish(device);
}

pqg_result pqg_sign(pqg_device *device, uint8_t *signature, size_t size, const uint8_t *message, size_t length) {
  return pqg_sign_as(device, NULL, signature, size, message, length);
}

pqg_verdict pqg_verify(pqg_device *device, const uint8_t *signature, size_t signature_length, const uint8_t *message,
                       size_t message_length) {
  return pqg_verify_as(device, NULL, signature, signature_length, message, message_length);
}

pqg_result pqg_sign_mu(pqg_device *device, bool deterministic, uint8_t *signature, size_t size, const uint8_t *mu) {
  if (pqg_overlap(signature, size, mu, PQG_MU_BYTES)) return PQG_MISUSE;
  pqg_begin(device, PQG_CMD_SIGN_MU, signature, size, NULL, 0);
  if (deterministic) fix_random(device, NULL);
  return finish_with(device, PQG_PUBLIC, mu, PQG_MU_BYTES);
}

pqg_verdict pqg_verify_mu(pqg_device *device, const uint8_t *signature, size_t length, const uint8_t *mu) {
  pqg_begin(device, PQG_CMD_VERIFY_MU, NULL, 0, NULL, 0);
  send_packet(device, PQG_PUBLIC, signature, length);
  send_packet(device, PQG_PUBLIC, mu, PQG_MU_BYTES);
  return pqg_verdict_of(device);
}
