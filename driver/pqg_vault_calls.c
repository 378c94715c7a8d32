/* SPDX-License-Identifier: Apache-2.0 */
#include "pqg_vault_calls.h"

enum { RequestBytes = 3, CountBytes = 4 };
static const uint32_t LongestRandom = UINT32_C(1) << 16;

/* One command. Its members are set one by one, since an initialiser would call memset. */
typedef struct {
  uint8_t request[CountBytes];
  pqg_bytes packets[PQG_QUEUE_MAX];
  size_t count;
} call;

static void add(call *command, const uint8_t *bytes, size_t length) {
  command->packets[command->count].bytes = bytes;
  command->packets[command->count++].length = length;
}

static call *with_packet(call *command, const uint8_t *bytes, size_t length) {
  command->count = 0;
  add(command, bytes, length);
  return command;
}

static call *with_request(call *command, uint8_t slot, uint32_t kind, uint8_t rules) {
  command->request[0] = slot;
  command->request[1] = kind <= UINT8_MAX ? (uint8_t)kind : UINT8_MAX;
  command->request[2] = rules;
  return with_packet(command, command->request, RequestBytes);
}

static bool add_prefix(call *command, const pqg_form *form, uint8_t prefix[PQG_PREFIX_MAX]) {
  size_t length;
  if (form && (form->prehash != PQG_NO_PREHASH || form->internal || form->deterministic)) return false;
  if (pqg_prefix(form, prefix, &length) != PQG_OK) return false;
  add(command, prefix, length);
  return true;
}

static bool is_sound(const pqg_device *device, const call *command, const uint8_t *result, size_t size) {
  for (size_t i = 0; i < command->count; i++) {
    const pqg_bytes *packet = &command->packets[i];
    if (packet->bytes == NULL && packet->length > 0) return false;
    if (pqg_overlap(result, size, packet->bytes, packet->length)) return false;
  }
  return (result != NULL || size == 0) && !(device->config & PQG_CONFIG_PUBLIC_STREAMS);
}

static void start(pqg_device *device, uint32_t code, const call *command, uint8_t *public_out, size_t public_size,
                  uint8_t *secret_out, size_t secret_size) {
  pqg_begin(device, code, public_out, public_size, secret_out, secret_size);
  for (size_t i = 0; i < command->count; i++) {
    pqg_queue(device, PQG_PUBLIC, command->packets[i].bytes, command->packets[i].length);
  }
}

static pqg_result run(pqg_device *device, uint32_t code, const call *command, uint8_t *result, size_t size) {
  if (!is_sound(device, command, result, size)) return PQG_MISUSE;
  start(device, code, command, result, size, NULL, 0);
  return pqg_finish(device);
}

/* `wanted` is 0 for a kind that has no such result. */
static pqg_result run_for(pqg_device *device, uint32_t code, const call *command, uint8_t *result, size_t size,
                          size_t wanted) {
  if (wanted == 0) return PQG_BAD_KIND;
  return size == wanted ? run(device, code, command, result, size) : PQG_BAD_BUFFER;
}

pqg_result pqg_vault_provision(pqg_device *device, const uint8_t *secret, size_t length) {
  if ((secret == NULL) != ((device->config & PQG_CONFIG_SECRET_STREAMS) != 0)) return PQG_MISUSE;
  pqg_begin(device, PQG_CMD_PROVISION, NULL, 0, NULL, 0);
  if (secret) pqg_queue(device, PQG_SECRET, secret, length);
  return pqg_finish(device);
}

pqg_result pqg_vault_extend(pqg_device *device, uint8_t measurement[PQG_DIGEST_BYTES], const uint8_t *message,
                            size_t length) {
  call command;
  return run(device, PQG_CMD_EXTEND, with_packet(&command, message, length), measurement, PQG_DIGEST_BYTES);
}

pqg_result pqg_vault_lock(pqg_device *device) {
  pqg_begin(device, PQG_CMD_LOCK, NULL, 0, NULL, 0);
  return pqg_finish(device);
}

pqg_result pqg_vault_derive(pqg_device *device, pqg_key key, uint8_t rules, uint8_t *pk, size_t size,
                            const uint8_t *label, size_t length) {
  call command;
  add(with_request(&command, key.slot, key.kind, rules), label, length);
  return run_for(device, PQG_CMD_DERIVE, &command, pk, size, PQG_KIND_PK_BYTES(key.kind));
}

pqg_result pqg_vault_generate(pqg_device *device, pqg_key key, uint8_t rules, uint8_t *pk, size_t size) {
  call command;
  with_request(&command, key.slot, key.kind, rules);
  return run_for(device, PQG_CMD_GENERATE, &command, pk, size, PQG_KIND_PK_BYTES(key.kind));
}

pqg_result pqg_vault_public_key(pqg_device *device, pqg_key key, uint8_t *pk, size_t size) {
  call command;
  with_request(&command, key.slot, key.kind, 0);
  return run_for(device, PQG_CMD_PUBLIC_KEY, &command, pk, size, PQG_KIND_PK_BYTES(key.kind));
}

pqg_result pqg_vault_erase(pqg_device *device, uint8_t slot) {
  call command;
  return run(device, PQG_CMD_ERASE, with_request(&command, slot, 0, 0), NULL, 0);
}

pqg_result pqg_vault_sign(pqg_device *device, pqg_key key, const pqg_form *form, uint8_t *signature, size_t size,
                          const uint8_t *message, size_t length) {
  call command;
  uint8_t prefix[PQG_PREFIX_MAX];
  if (form && pqg_overlap(signature, size, form->context, form->context_length)) return PQG_MISUSE;
  if (!add_prefix(with_request(&command, key.slot, key.kind, 0), form, prefix)) return PQG_MISUSE;
  add(&command, message, length);
  return run_for(device, PQG_CMD_SIGN, &command, signature, size, PQG_KIND_SIGNATURE_BYTES(key.kind));
}

pqg_result pqg_vault_quote(pqg_device *device, pqg_key key, uint8_t *signature, size_t size, const uint8_t *nonce,
                           size_t length) {
  call command;
  add(with_request(&command, key.slot, key.kind, 0), nonce, length);
  return run_for(device, PQG_CMD_QUOTE, &command, signature, size, PQG_KIND_SIGNATURE_BYTES(key.kind));
}

pqg_verdict pqg_vault_verify(pqg_device *device, pqg_kind kind, const pqg_form *form, pqg_bytes pk, pqg_bytes signature,
                             pqg_bytes message) {
  call command;
  uint8_t prefix[PQG_PREFIX_MAX];
  pqg_verdict misuse = {PQG_MISUSE};
  add(with_request(&command, 0, kind, 0), pk.bytes, pk.length);
  add(&command, signature.bytes, signature.length);
  if (!add_prefix(&command, form, prefix)) return misuse;
  add(&command, message.bytes, message.length);
  if (!is_sound(device, &command, NULL, 0)) return misuse;
  start(device, PQG_CMD_VERIFY, &command, NULL, 0, NULL, 0);
  return pqg_verdict_of(device);
}

pqg_result pqg_vault_encaps(pqg_device *device, pqg_kind kind, uint8_t rules, uint8_t *result, size_t size,
                            const uint8_t *pk, size_t length) {
  call command;
  size_t on_pdo = PQG_KIND_CIPHERTEXT_BYTES(kind), on_sdo = 0;
  if (on_pdo == 0) return PQG_BAD_KIND;
  if (rules & PQG_TO_HOST) on_pdo += PQG_SHARED_BYTES;
  else if (!(device->config & PQG_CONFIG_SECRET_STREAMS)) on_sdo = PQG_SHARED_BYTES;
  if (size != on_pdo + on_sdo) return PQG_BAD_BUFFER;
  add(with_request(&command, 0, kind, rules), pk, length);
  if (!is_sound(device, &command, result, size)) return PQG_MISUSE;
  start(device, PQG_CMD_ENCAPS, &command, result, on_pdo, result + on_pdo, on_sdo);
  return pqg_finish(device);
}

/* Only the slot's rules say where the secret comes out, so there is room for it on both streams. */
pqg_result pqg_vault_decaps(pqg_device *device, pqg_key key, uint8_t *secret, const uint8_t *ciphertext,
                            size_t length) {
  call command;
  uint8_t shown[PQG_SHARED_BYTES];
  size_t size = secret ? sizeof shown : 0;
  add(with_request(&command, key.slot, key.kind, 0), ciphertext, length);
  if (!is_sound(device, &command, secret, size)) return PQG_MISUSE;
  start(device, PQG_CMD_DECAPS, &command, shown, sizeof shown, shown, sizeof shown);
  device->may_be_short = true;
  pqg_result result = pqg_finish(device);
  if (result == PQG_OK && device->received != size) result = PQG_BAD_BUFFER;
  for (volatile uint8_t *to = secret; size-- > 0;) to[size] = result == PQG_OK ? shown[size] : 0;
  for (volatile uint8_t *to = shown; to < shown + sizeof shown; to++) *to = 0;
  return result;
}

pqg_result pqg_vault_digest(pqg_device *device, uint8_t digest[PQG_DIGEST_BYTES], const uint8_t *message,
                            size_t length) {
  call command;
  return run(device, PQG_CMD_DIGEST, with_packet(&command, message, length), digest, PQG_DIGEST_BYTES);
}

pqg_result pqg_vault_random(pqg_device *device, uint8_t *bytes, size_t count) {
  call command;
  if (count > LongestRandom) return PQG_BAD_LENGTH;
  for (int i = 0; i < CountBytes; i++) command.request[i] = (uint8_t)((uint32_t)count >> 8 * i);
  return run(device, PQG_CMD_RANDOM, with_packet(&command, command.request, CountBytes), bytes, count);
}
