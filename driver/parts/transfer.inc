/* SPDX-License-Identifier: Apache-2.0 */
/* Moves a command's bytes through the FIFOs, and waits for them. */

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
    for (int i = 0; i < 4 && level > 0; i++, level--, word >>= 8) {
      if (output->bytes) output->bytes[output->length++] = (uint8_t)word;
      else device->differs |= device->known->results[stream].bytes[output->length++] != (uint8_t)word;
    }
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

static bool has_queued(const pqg_device *device) { return device->queue_sent < device->queue_length; }

/* Sends as much of the next queued packet as the room that is known takes, which must be some. */
static void push_queued(pqg_device *device) {
  pqg_bytes *rest = &device->queue[device->queue_sent].rest;
  if (rest->length >= 4) {
    size_t sent = 4 * push_words(device, rest->bytes, rest->length / 4);
    rest->bytes += sent;
    rest->length -= sent;
  }
  if (device->room == 0) return;
  push(device, streams[device->stream].end, ending(little_endian(rest->bytes, rest->length), rest->length));
  device->room = 0;
  if (++device->queue_sent < device->queue_length) device->stream = device->queue[device->queue_sent].stream;
  else device->queue_sent = device->queue_length = 0;
}

/* The final STATUS, which means nothing if the device has an error afterwards. */
static uint32_t wait_for_status(pqg_device *device) {
  if (device->in_packet || device->passes_left > 0) fail(device, PQG_MISUSE);
  while (has_queued(device) && wait_for_room(device) == PQG_OK) push_queued(device);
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
  device->deterministic = device->may_be_short = device->lacked_noise = false;
  device->pk = NULL;
  device->known = NULL;
  device->queue_sent = device->queue_length = 0;
  enable_events(device, 0);
  device->error = PQG_OK;
  return error;
}
