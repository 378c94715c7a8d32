/* SPDX-License-Identifier: Apache-2.0 */
/* Opens a device, and runs any command on it. */

/* ---- The device */

/* A later minor version only adds to the map. These two brought STARTED, and the events for room. */
enum { MinorWithStarted = 1, MinorWithRoomEvents = 2 };

/* What DESIGN holds on a vault, under whatever name it was exported. */
static const uint32_t VaultDesign = 0xFF304921u;

static bool has_map(const pqg_device *device, uint32_t minor) {
  uint32_t version = get(device, PQG_REG_VERSION);
  return version >> PQG_VERSION_MAJOR_SHIFT == PQG_MAP_MAJOR && (version & PQG_VERSION_MINOR) >= minor;
}

pqg_result pqg_init(pqg_device *device, const pqg_platform *platform, uint32_t design) {
  device->platform = NULL;
  device->error = PQG_OK;
  device->owes_zeroize = device->interrupts = device->has_masks = false;
  device->is_vault = design == VaultDesign;
  device->mask_hook = NULL;
  device->random_length = 0;
  device->config = device->set = device->next_draw = device->events = 0;
  wipe((uint8_t *)device->draws, sizeof device->draws);
  close_command(device);
  if (platform == NULL || platform->read == NULL || platform->write == NULL) return PQG_MISUSE;

  device->platform = platform;
  if (get(device, PQG_REG_ID) != PQG_MAGIC || get(device, PQG_REG_DESIGN) != design ||
      !has_map(device, MinorWithStarted)) {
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
  bool is_misused = interrupts_another || command == 0 || command > PQG_COMMAND_CODE;
  pqg_result masks = is_misused ? PQG_OK : provide_masks(device, command);

  if (makes_key(command) || loads_key(command)) command |= device->set << PQG_SET_SHIFT;
  device->command = command != 0 ? command : UINT32_MAX;
  device->outputs[PQG_PUBLIC].bytes = public_out;
  device->outputs[PQG_PUBLIC].capacity = public_out ? public_size : 0;
  device->outputs[PQG_SECRET].bytes = secret_out;
  device->outputs[PQG_SECRET].capacity = secret_out ? secret_size : 0;
  if (interrupts_another || device->command > PQG_COMMAND_CODE) return fail(device, PQG_MISUSE);
  if (masks != PQG_OK) return fail(device, masks);
  if (device->owes_zeroize && !zeroized(device)) return fail(device, PQG_TIMEOUT);
  uint32_t idle = became_ready(device);
  return idle ? start_command(device, idle) : fail(device, PQG_TIMEOUT);
}

static bool has_registers(const pqg_device *device, pqg_stream stream) {
  return (stream == PQG_PUBLIC || stream == PQG_SECRET) && !(device->config & streams[stream].brought_out);
}

static pqg_result open_packet(pqg_device *device, pqg_stream stream) {
  pqg_result state = under_way(device);
  if (state != PQG_OK) return state;
  if (!has_registers(device, stream) || (device->in_packet && stream != device->stream) || has_queued(device)) {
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
  device->received = device->outputs[PQG_PUBLIC].length + device->outputs[PQG_SECRET].length;
  for (int s = 0; s < 2 && !device->may_be_short; s++) {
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
