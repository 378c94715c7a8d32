/* SPDX-License-Identifier: Apache-2.0 */
/* Replays known answers. Results are compared as they arrive, so no buffer is needed. */

static bool reaches(const pqg_device *device, const pqg_known_answer *answer) {
  bool needs_secret = answer->secret.bytes || answer->results[PQG_SECRET].length > 0;
  bool needs_public = answer->packets[0].bytes || answer->results[PQG_PUBLIC].length > 0;
  return (!needs_secret || has_registers(device, PQG_SECRET)) && (!needs_public || has_registers(device, PQG_PUBLIC)) &&
         (answer->random.length == 0 || !(device->config & PQG_CONFIG_RANDOM_STREAMS));
}

static pqg_result replay(pqg_device *device, const pqg_known_answer *answer) {
  if (pqg_begin(device, answer->command, NULL, 0, NULL, 0) != PQG_OK) return close_command(device);
  device->known = answer;
  device->known_drawn = 0;
  device->differs = false;
  for (int s = 0; s < 2; s++) device->outputs[s].capacity = answer->results[s].length;
  if (answer->secret.bytes) send_packet(device, PQG_SECRET, answer->secret.bytes, answer->secret.length);
  for (int i = 0; i < PQG_QUEUE_MAX && answer->packets[i].bytes; i++) {
    send_packet(device, PQG_PUBLIC, answer->packets[i].bytes, answer->packets[i].length);
  }
  pqg_result result = gives_verdict(answer->command) ? pqg_verdict_of(device).result : pqg_finish(device);
  if (result == answer->result && !device->differs && device->known_drawn == answer->random.length) return PQG_OK;
  bool answered = result == PQG_OK || result == PQG_ACCEPTED || result == PQG_REJECTED || result == PQG_BAD_BUFFER;
  return answered ? PQG_WRONG_ANSWER : result;
}

pqg_result pqg_self_test(pqg_device *device, const pqg_known_answers *known) {
  if (device->platform == NULL) return PQG_NO_DEVICE;
  if (known == NULL || known->count == 0 || get(device, PQG_REG_DESIGN) != known->design) return PQG_MISUSE;
  for (size_t i = 0; i < known->count; i++) {
    if (!reaches(device, &known->answers[i])) return PQG_MISUSE;
  }
  if (known->answers[0].command == PQG_CMD_SELF_TEST) return replay(device, known->answers);

  pqg_result result = PQG_OK;
  uint32_t set = device->set;
  device->set = 0;
  for (size_t i = 0; i < known->count && result == PQG_OK; i++) result = replay(device, &known->answers[i]);
  device->set = set;
  pqg_result wiped = pqg_zeroize(device); /* everybody knows the test's keys */
  return result != PQG_OK ? result : wiped;
}
