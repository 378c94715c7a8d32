/* SPDX-License-Identifier: Apache-2.0 */
/* One file, so that a firmware's build names a single source. */
#include "pqg.h"

/* ---- Registers */

static const struct {
  uint32_t data, end, room, result, level, brought_out;
} streams[2] = {
    {PQG_REG_PDI_DATA, PQG_REG_PDI_END, PQG_REG_PDI_ROOM, PQG_REG_PDO_DATA, PQG_REG_PDO_LEVEL,
     PQG_CONFIG_PUBLIC_STREAMS},
    {PQG_REG_SDI_DATA, PQG_REG_SDI_END, PQG_REG_SDI_ROOM, PQG_REG_SDO_DATA, PQG_REG_SDO_LEVEL,
     PQG_CONFIG_SECRET_STREAMS},
};

static uint32_t get(const pqg_device *device, uint32_t offset) {
  return device->platform->read(device->platform->context, offset);
}

static void put(const pqg_device *device, uint32_t offset, uint32_t value) {
  device->platform->write(device->platform->context, offset, value);
}

static uint32_t little_endian(const uint8_t *bytes, size_t count) {
  uint32_t word = 0;
  while (count-- > 0) word = word << 8 | bytes[count];
  return word;
}

static uint32_t ending(uint32_t tail, size_t count) { return tail | (uint32_t)count << PQG_PDI_END_COUNT_SHIFT; }

/* Volatile, so that the compiler neither drops the stores nor turns them into memset. */
static void wipe(volatile uint8_t *bytes, size_t count) {
  while (count-- > 0) bytes[count] = 0;
}

static void forget_random(pqg_device *device) {
  wipe(device->random, device->random_length);
  device->random_sent = device->random_length = 0;
}

static void forget_packet(pqg_device *device) {
  device->in_packet = device->wants_digest = false;
  device->room = device->held = device->held_bytes = 0;
}

/* The write must be seen to take effect. Until one has, each command tries again first. */
static bool zeroized(pqg_device *device) {
  uint32_t before = get(device, PQG_REG_STARTED);
  put(device, PQG_REG_ZEROIZE, 1);
  device->owes_zeroize = true;
  for (uint32_t polls = device->platform->max_polls; polls > 0 && device->owes_zeroize; polls--) {
    if ((get(device, PQG_REG_STARTED) ^ before) & PQG_STARTED_ZEROIZES) device->owes_zeroize = false;
  }
  return !device->owes_zeroize;
}

/* ---- Commands */

static uint32_t without_set(uint32_t command) { return command & ((1u << PQG_SET_SHIFT) - 1); }

static bool loads_key(uint32_t command) {
  return command == PQG_CMD_LOAD_PK || command == PQG_CMD_LOAD_SK || command == PQG_CMD_LOAD_SEED;
}

static bool signs(uint32_t command) { return command == PQG_CMD_SIGN || command == PQG_CMD_SIGN_MU; }

static bool gives_verdict(uint32_t command) { return command == PQG_CMD_VERIFY || command == PQG_CMD_VERIFY_MU; }

/* ---- Failure */

/* Notes the command's first error, and leaves no part of a result or of a secret in the driver's hands. */
static pqg_result fail(pqg_device *device, pqg_result error) {
  if (device->error != PQG_OK) return device->error;
  device->error = error;
  for (int s = 0; s < 2; s++) wipe(device->outputs[s].bytes, device->outputs[s].capacity);
  forget_random(device);
  forget_packet(device);
  /* A failed load leaves no key, but the core cannot see to that for a load that it does not know. */
  if (error > PQG_NO_DEVICE || (error == PQG_UNKNOWN_COMMAND && loads_key(without_set(device->command)))) {
    zeroized(device);
  }
  return error;
}

/* The error that an idle core's STATUS stands for, given that it is not the success that was hoped for. */
static pqg_result error_in(uint32_t status) {
  uint32_t code = status & PQG_STATUS_CODE;
  if (code == 0) return PQG_ABORTED; /* zeroised just after its end */
  if (code >= PQG_CODE_UNKNOWN_COMMAND && code <= PQG_CODE_PROVISIONED) return (pqg_result)code;
  return PQG_BUS_FAULT;
}

/* PQG_OK if a command is under way and nothing has gone wrong with it. */
static pqg_result under_way(pqg_device *device) {
  if (device->platform == NULL) return PQG_NO_DEVICE;
  return device->command == 0 ? PQG_MISUSE : device->error;
}

/* ---- The random hook's health. Sound bytes fail each test with a chance of 2^-64 a comparison. */

/* Whether eight bytes are followed by the same eight, as when a source is stuck at a byte or a word. They
 * are secret, hence the mask in place of a branch. */
static bool is_stuck(const uint8_t *bytes, size_t count) {
  size_t run = 0;
  for (size_t i = 8; i < count && run < 8; i++) run = (run + 1) & -(size_t)(bytes[i] == bytes[i - 8]);
  return run == 8;
}

static uint32_t rotated(uint32_t word, int by) { return word << by | word >> (32 - by); }

/* Remembers how these bytes begin, and says whether a recent draw began alike. They are a key's seed, so what stays
 * is a one-way image of the first 16: Chaskey's permutation of them, added to them. */
static bool is_repeated(pqg_device *device, const uint8_t *bytes) {
  uint32_t v[4];
  for (int i = 0; i < 4; i++) v[i] = little_endian(bytes + 4 * i, 4);
  for (int round = 0; round < 16; round++) {
    v[0] += v[1], v[1] = rotated(v[1], 5) ^ v[0], v[0] = rotated(v[0], 16);
    v[2] += v[3], v[3] = rotated(v[3], 8) ^ v[2];
    v[0] += v[3], v[3] = rotated(v[3], 13) ^ v[0];
    v[2] += v[1], v[1] = rotated(v[1], 7) ^ v[2], v[2] = rotated(v[2], 16);
  }
  uint32_t low = v[0] + little_endian(bytes, 4), high = v[1] + little_endian(bytes + 4, 4);
  wipe((uint8_t *)v, sizeof v);

  for (int i = 0; i < PQG_DRAWS_REMEMBERED; i++) {
    if (device->draws[i][0] == low && device->draws[i][1] == high) return true;
  }
  device->draws[device->next_draw][0] = low;
  device->draws[device->next_draw][1] = high;
  device->next_draw = (device->next_draw + 1) % PQG_DRAWS_REMEMBERED;
  return false;
}

/* ML-DSA and SLH-DSA sign safely with any hedge, so a pattern there is refused only when it comes again, or if it is
 * the zeros or ones of a dead source. No core draws fewer than 16 bytes, which would be too few to judge. */
static bool looks_random(pqg_device *device, size_t count) {
  const uint8_t *bytes = device->random;
  bool hedges = signs(device->command) && (device->config & PQG_CONFIG_PREFIXED);
  if (count < 16) return true;
  if (is_stuck(bytes, count) && (!hedges || bytes[0] == 0x00 || bytes[0] == 0xFF)) return false;
  return !is_repeated(device, bytes);
}

/* ---- What the core may need at any moment of a command. None of it waits, so no stream can block another. */

static void take_results(pqg_device *device, pqg_stream stream) {
  pqg_buffer *output = &device->outputs[stream];
  uint32_t level = get(device, streams[stream].level);
  if (level > output->capacity - output->length) {
    fail(device, PQG_BAD_BUFFER);
    return;
  }
  while (level > 0) {
    uint32_t word = get(device, streams[stream].result);
    for (int i = 0; i < 4 && level > 0; i++, level--, word >>= 8) output->bytes[output->length++] = (uint8_t)word;
  }
}

enum { LongestSeed = 32 };

/* Deterministic signing answers with zeros in ML-DSA, and with the first half of the public key in SLH-DSA. */
static bool drew(pqg_device *device, uint32_t count) {
  const pqg_platform *platform = device->platform;
  if (!device->deterministic) {
    return platform->random && platform->random(platform->context, device->random, count) == 0 &&
           looks_random(device, count);
  }
  if (count > LongestSeed) return false;
  for (volatile uint8_t *to = device->random; count-- > 0;) to[count] = device->pk ? device->pk[count] : 0;
  return true;
}

static void draw_random(pqg_device *device) {
  uint32_t count = get(device, PQG_REG_RDI_REQUEST);
  if (count == 0) return;
  if (count <= PQG_RANDOM_MAX) device->random_length = count;
  if (count > PQG_RANDOM_MAX || !drew(device, count)) fail(device, PQG_NO_RANDOM);
}

static void send_random(pqg_device *device) {
  for (uint32_t room = get(device, PQG_REG_RDI_ROOM); room > 0; room--) {
    const uint8_t *next = device->random + device->random_sent;
    size_t left = device->random_length - device->random_sent;
    if (left < 4) {
      put(device, PQG_REG_RDI_END, ending(little_endian(next, left), left));
      forget_random(device);
      return;
    }
    put(device, PQG_REG_RDI_DATA, little_endian(next, 4));
    device->random_sent += 4;
  }
}

/* Reads STATUS once, and does what it asks for. */
static uint32_t serve(pqg_device *device) {
  uint32_t status = get(device, PQG_REG_STATUS);
  if (status & PQG_STATUS_RESULT) {
    take_results(device, PQG_PUBLIC);
    if (device->error == PQG_OK) take_results(device, PQG_SECRET);
  }
  if (device->error == PQG_OK && (status & PQG_STATUS_RANDOM) && device->random_length == 0) draw_random(device);
  if (device->random_length > 0) send_random(device);
  return status;
}

/* ---- Waits */

/* STATUS once it shows READY, or 0. */
static uint32_t became_ready(const pqg_device *device) {
  for (uint32_t polls = device->platform->max_polls; polls > 0; polls--) {
    uint32_t status = get(device, PQG_REG_STATUS);
    if (status & PQG_STATUS_READY) return status;
  }
  return 0;
}

/* Until the write has landed, STATUS is still `idle`, and shows how the command before ended. */
static pqg_result start_command(pqg_device *device, uint32_t idle) {
  uint32_t count = (get(device, PQG_REG_STARTED) + (1u << PQG_STARTED_COMMANDS_SHIFT)) & PQG_STARTED_COMMANDS;
  put(device, PQG_REG_COMMAND, device->command);
  for (uint32_t polls = device->platform->max_polls; polls > 0; polls--) {
    uint32_t status = get(device, PQG_REG_STATUS);
    device->started = get(device, PQG_REG_STARTED);
    if ((device->started & ~(uint32_t)PQG_STARTED_ZEROIZES) == (count | device->command)) return PQG_OK;
    if (status & ~idle & PQG_STATUS_FAULT) return fail(device, error_in(status)); /* a zeroise came first */
  }
  return fail(device, PQG_TIMEOUT);
}

static pqg_result wait_for_room(pqg_device *device) {
  for (uint32_t polls = device->platform->max_polls; polls > 0; polls--) {
    uint32_t status = serve(device);
    if (device->error != PQG_OK) return device->error;
    /* No command succeeds before it has all its input, so a success here is some earlier command's. */
    if (!(status & PQG_STATUS_BUSY)) return fail(device, error_in(status));
    device->room = get(device, streams[device->stream].room);
    if (device->room > 0) return PQG_OK;
  }
  return fail(device, PQG_TIMEOUT);
}

static void push(pqg_device *device, uint32_t offset, uint32_t word) {
  if (device->room == 0 && wait_for_room(device) != PQG_OK) return;
  device->room--;
  put(device, offset, word);
}

static void push_byte(pqg_device *device, uint8_t byte) {
  device->held |= (uint32_t)byte << 8 * device->held_bytes;
  if (++device->held_bytes < 4) return;
  push(device, streams[device->stream].data, device->held);
  device->held = device->held_bytes = 0;
}

/* Sends as many of `count` words as there is room for, and returns how many. A small CPU spends most of a command
 * in this loop, so it works on local copies. */
static size_t push_words(pqg_device *device, const uint8_t *bytes, size_t count) {
  if (device->room == 0 && wait_for_room(device) != PQG_OK) return 0;
  if (count > device->room) count = device->room;
  device->room -= (uint32_t)count;

  void (*write)(void *, uint32_t, uint32_t) = device->platform->write;
  void *context = device->platform->context;
  uint32_t offset = streams[device->stream].data;
  for (const uint8_t *end = bytes + 4 * count; bytes != end; bytes += 4) {
    write(context, offset, bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24);
  }
  return count;
}

/* The final STATUS, which means nothing if the device has an error afterwards. */
static uint32_t wait_for_status(pqg_device *device) {
  if (device->in_packet || device->passes_left > 0) fail(device, PQG_MISUSE);
  for (uint32_t polls = device->platform->max_polls; polls > 0 && device->error == PQG_OK; polls--) {
    uint32_t status = serve(device);
    if (!(status & PQG_STATUS_BUSY)) return status;
  }
  fail(device, PQG_TIMEOUT);
  return 0;
}

/* Whether this is the whole of STATUS for an idle core with this code: no fault, and no bit out of place. */
static bool ended_in(uint32_t status, uint32_t code) { return (status & ~(uint32_t)PQG_STATUS_READY) == code; }

/* A status is this command's only if no other has started since. */
static void confirm_owner(pqg_device *device) {
  if (device->error == PQG_OK && get(device, PQG_REG_STARTED) != device->started) fail(device, PQG_BUS_FAULT);
}

static pqg_result close_command(pqg_device *device) {
  pqg_result error = device->error;
  for (int s = 0; s < 2; s++) {
    device->outputs[s].bytes = NULL;
    device->outputs[s].capacity = device->outputs[s].length = 0;
  }
  forget_random(device);
  forget_packet(device);
  device->command = device->passes_left = 0;
  device->deterministic = false;
  device->pk = NULL;
  device->error = PQG_OK;
  return error;
}

/* ---- The device */

/* A later minor version only adds registers. An earlier one lacks some that the driver relies on. */
static bool knows_map(uint32_t version) {
  return version >> PQG_VERSION_MAJOR_SHIFT == PQG_MAP_MAJOR && (version & PQG_VERSION_MINOR) >= PQG_MAP_MINOR;
}

pqg_result pqg_init(pqg_device *device, const pqg_platform *platform, uint32_t design) {
  device->platform = NULL;
  device->error = PQG_OK;
  device->owes_zeroize = false;
  device->random_length = 0;
  device->config = device->set = device->next_draw = 0;
  wipe((uint8_t *)device->draws, sizeof device->draws);
  close_command(device);
  if (platform == NULL || platform->read == NULL || platform->write == NULL) return PQG_MISUSE;

  device->platform = platform;
  if (get(device, PQG_REG_ID) != PQG_MAGIC || get(device, PQG_REG_DESIGN) != design ||
      !knows_map(get(device, PQG_REG_VERSION))) {
    device->platform = NULL;
    return PQG_NO_DEVICE;
  }
  device->config = get(device, PQG_REG_CONFIG);
  if (get(device, PQG_REG_STATUS) & PQG_STATUS_BUSY) return pqg_zeroize(device);
  return became_ready(device) ? PQG_OK : PQG_TIMEOUT;
}

pqg_result pqg_zeroize(pqg_device *device) {
  if (device->platform == NULL) return PQG_NO_DEVICE;
  close_command(device);
  return zeroized(device) && became_ready(device) ? PQG_OK : PQG_TIMEOUT;
}

pqg_result pqg_choose_set(pqg_device *device, uint32_t set) {
  if (device->platform == NULL) return PQG_NO_DEVICE;
  /* A set that no command can name stays too, so that loads fail rather than use the set before. */
  enum { NoSet = (PQG_COMMAND_CODE >> PQG_SET_SHIFT) + 1 };
  device->set = set < NoSet ? set : NoSet;
  return set < NoSet ? PQG_OK : PQG_MISUSE;
}

uint32_t pqg_cycles(const pqg_device *device) { return device->platform ? get(device, PQG_REG_CYCLES) : 0; }

/* ---- Any command */

pqg_result pqg_begin(pqg_device *device, uint32_t command, uint8_t *public_out, size_t public_size, uint8_t *secret_out,
                     size_t secret_size) {
  if (device->platform == NULL) return PQG_NO_DEVICE;
  /* The buffers of a command that was never finished may be gone by now, so they are not touched. */
  bool interrupts_another = device->command != 0 && device->error == PQG_OK;
  close_command(device);

  if (command == PQG_CMD_KEYGEN || loads_key(command)) command |= device->set << PQG_SET_SHIFT;
  device->command = command != 0 ? command : UINT32_MAX;
  device->outputs[PQG_PUBLIC].bytes = public_out;
  device->outputs[PQG_PUBLIC].capacity = public_out ? public_size : 0;
  device->outputs[PQG_SECRET].bytes = secret_out;
  device->outputs[PQG_SECRET].capacity = secret_out ? secret_size : 0;
  if (interrupts_another || device->command > PQG_COMMAND_CODE) return fail(device, PQG_MISUSE);
  if (device->owes_zeroize && !zeroized(device)) return fail(device, PQG_TIMEOUT);
  uint32_t idle = became_ready(device);
  return idle ? start_command(device, idle) : fail(device, PQG_TIMEOUT);
}

static pqg_result open_packet(pqg_device *device, pqg_stream stream) {
  pqg_result state = under_way(device);
  if (state != PQG_OK) return state;
  if ((stream != PQG_PUBLIC && stream != PQG_SECRET) || (device->config & streams[stream].brought_out) ||
      (device->in_packet && stream != device->stream)) {
    return fail(device, PQG_MISUSE);
  }
  device->in_packet = true;
  device->stream = stream;
  return PQG_OK;
}

pqg_result pqg_send(pqg_device *device, pqg_stream stream, const uint8_t *bytes, size_t length) {
  pqg_result state = open_packet(device, stream);
  if (state != PQG_OK) return state;
  if (bytes == NULL && length > 0) return fail(device, PQG_MISUSE);
  if (device->wants_digest) {
    if (length > device->digest_left) return fail(device, PQG_MISUSE);
    device->digest_left -= length;
  }

  while (length > 0 && device->error == PQG_OK) {
    size_t sent = 1;
    if (device->held_bytes == 0 && length >= 4) sent = 4 * push_words(device, bytes, length / 4);
    else push_byte(device, *bytes);
    bytes += sent;
    length -= sent;
  }
  return device->error;
}

pqg_result pqg_end_packet(pqg_device *device, pqg_stream stream) {
  pqg_result state = open_packet(device, stream);
  if (state != PQG_OK) return state;
  if (device->wants_digest && device->digest_left > 0) return fail(device, PQG_MISUSE);
  push(device, streams[stream].end, ending(device->held, device->held_bytes));
  forget_packet(device);
  return device->error;
}

pqg_result pqg_finish(pqg_device *device) {
  if (device->command == 0) return under_way(device);
  if (gives_verdict(device->command)) fail(device, PQG_MISUSE);
  uint32_t status = wait_for_status(device);
  if (!ended_in(status, PQG_CODE_DONE)) fail(device, error_in(status));
  confirm_owner(device);
  for (int s = 0; s < 2; s++) {
    if (device->outputs[s].length != device->outputs[s].capacity) fail(device, PQG_BAD_BUFFER);
  }
  return close_command(device);
}

pqg_verdict pqg_verdict_of(pqg_device *device) {
  pqg_verdict verdict = {PQG_REJECTED};
  if (device->command == 0) {
    verdict.result = under_way(device);
    return verdict;
  }
  if (!gives_verdict(device->command)) fail(device, PQG_MISUSE);
  uint32_t status = wait_for_status(device);
  if (device->error == PQG_OK && !ended_in(status, PQG_CODE_REJECTED)) {
    /* One wrong read must not be enough to accept. */
    uint32_t again = get(device, PQG_REG_STATUS);
    if (!ended_in(status, PQG_CODE_ACCEPTED)) fail(device, error_in(status));
    else if (!ended_in(again, PQG_CODE_ACCEPTED)) fail(device, error_in(again));
    else verdict.result = PQG_ACCEPTED;
  }
  confirm_owner(device);
  pqg_result error = close_command(device);
  if (error != PQG_OK) verdict.result = error;
  return verdict;
}

/* ---- Operations. Errors stick, so each returns the result of its last step. */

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

/* ---- Signatures */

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
