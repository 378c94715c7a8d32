/* SPDX-License-Identifier: Apache-2.0 */
/* The registers, the kinds of command, and what a failure leaves behind. */

/* ---- Registers */

static const struct {
  uint32_t data, end, room, result, level, brought_out, has_room;
} streams[2] = {
    {PQG_REG_PDI_DATA, PQG_REG_PDI_END, PQG_REG_PDI_ROOM, PQG_REG_PDO_DATA, PQG_REG_PDO_LEVEL,
     PQG_CONFIG_PUBLIC_STREAMS, PQG_IRQ_ENABLE_PDI_ROOM},
    {PQG_REG_SDI_DATA, PQG_REG_SDI_END, PQG_REG_SDI_ROOM, PQG_REG_SDO_DATA, PQG_REG_SDO_LEVEL,
     PQG_CONFIG_SECRET_STREAMS, PQG_IRQ_ENABLE_SDI_ROOM},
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

/* The write comes last, because the handler may run at once. */
static void enable_events(pqg_device *device, uint32_t events) {
  if (device->events == events) return;
  device->events = events;
  put(device, PQG_REG_IRQ_ENABLE, events);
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
  return command == PQG_CMD_LOAD_PK || command == PQG_CMD_LOAD_SK || command == PQG_CMD_LOAD_SEED ||
         command == PQG_CMD_LOAD_SEED_SHARED;
}

static bool makes_key(uint32_t command) { return command == PQG_CMD_KEYGEN || command == PQG_CMD_KEYGEN_SHARED; }

static bool signs(uint32_t command) { return command == PQG_CMD_SIGN || command == PQG_CMD_SIGN_MU; }

static bool gives_verdict(uint32_t command) { return command == PQG_CMD_VERIFY || command == PQG_CMD_VERIFY_MU; }

/* ---- Failure */

/* Notes the command's first error, and leaves no part of a result or of a secret in the driver's hands. */
static pqg_result fail(pqg_device *device, pqg_result error) {
  if (device->error != PQG_OK) return device->error;
  device->error = device->lacked_noise && error == PQG_BAD_LENGTH ? PQG_NO_RANDOM : error;
  for (int s = 0; s < 2; s++) {
    if (device->outputs[s].bytes) wipe(device->outputs[s].bytes, device->outputs[s].capacity);
  }
  device->queue_sent = device->queue_length = 0;
  forget_random(device);
  forget_packet(device);
  /* A failed load leaves no key, but the core cannot see to that for a load that it does not know. */
  if (error > PQG_NO_DEVICE || (error == PQG_UNKNOWN_COMMAND && loads_key(without_set(device->command)))) {
    zeroized(device);
  }
  return device->error;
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
