/* SPDX-License-Identifier: Apache-2.0 */
/* Runs a command without waiting for it. */

pqg_result pqg_queue(pqg_device *device, pqg_stream stream, const uint8_t *bytes, size_t length) {
  pqg_result state = under_way(device);
  if (state != PQG_OK) return state;
  if (!has_registers(device, stream) || device->in_packet || device->queue_length == PQG_QUEUE_MAX ||
      (bytes == NULL && length > 0) || (device->wants_digest && length != device->digest_left)) {
    return fail(device, PQG_MISUSE);
  }
  device->wants_digest = false;
  if (!has_queued(device)) device->stream = stream;
  device->queue[device->queue_length].stream = stream;
  device->queue[device->queue_length].rest.bytes = bytes;
  device->queue[device->queue_length++].rest.length = length;
  return PQG_OK;
}

static uint32_t awaited_events(const pqg_device *device) {
  uint32_t random = device->random_length > 0 ? PQG_IRQ_ENABLE_RDI_ROOM : PQG_IRQ_ENABLE_RANDOM;
  uint32_t room = has_queued(device) ? streams[device->stream].has_room : 0;
  return PQG_IRQ_ENABLE_DONE | PQG_IRQ_ENABLE_RESULT | random | room;
}

bool pqg_poll(pqg_device *device) {
  if (device->platform == NULL) return false;
  bool busy = false;
  if (under_way(device) == PQG_OK) {
    uint32_t status = serve(device);
    if (has_queued(device) && !(status & PQG_STATUS_BUSY)) fail(device, error_in(status));
    if (has_queued(device) && (device->room = get(device, streams[device->stream].room)) > 0) push_queued(device);
    busy = device->error == PQG_OK && (status & PQG_STATUS_BUSY);
  }
  enable_events(device, busy && device->interrupts ? awaited_events(device) : 0);
  return busy;
}

pqg_result pqg_use_interrupts(pqg_device *device, bool on) {
  if (device->platform == NULL || (on && !has_map(device, MinorWithRoomEvents))) return PQG_NO_DEVICE;
  device->interrupts = on;
  device->events = 0;
  put(device, PQG_REG_IRQ_ENABLE, 0);
  return PQG_OK;
}
