/* SPDX-License-Identifier: Apache-2.0 */
/* Answers the core's requests for random bytes. */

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
  if (count < 16 || device->is_vault) return true;
  if (is_stuck(bytes, count) && (!hedges || bytes[0] == 0x00 || bytes[0] == 0xFF)) return false;
  return !is_repeated(device, bytes);
}

/* ---- Random packets */

enum { LongestSeed = 32 };

static bool drew_known(pqg_device *device, uint32_t count) {
  const pqg_bytes *random = &device->known->random;
  if (count > random->length - device->known_drawn) return false;
  for (volatile uint8_t *to = device->random; count-- > 0;) *to++ = random->bytes[device->known_drawn++];
  return true;
}

/* Deterministic signing answers with zeros in ML-DSA, and with the first half of the public key in SLH-DSA. */
static bool drew(pqg_device *device, uint32_t count) {
  const pqg_platform *platform = device->platform;
  if (device->known && device->command != PQG_CMD_SEED_MASKS) return drew_known(device, count);
  if (!device->deterministic) {
    bool seeds = device->command == PQG_CMD_SEED_MASKS && device->mask_hook;
    pqg_random_hook *hook = seeds ? device->mask_hook : platform->random;
    return hook && hook(platform->context, device->random, count) == 0 && looks_random(device, count);
  }
  if (count > LongestSeed) return false;
  for (volatile uint8_t *to = device->random; count-- > 0;) to[count] = device->pk ? device->pk[count] : 0;
  return true;
}

static void draw_random(pqg_device *device) {
  uint32_t count = get(device, PQG_REG_RDI_REQUEST);
  if (count == 0) return;
  if (count <= PQG_RANDOM_MAX) device->random_length = count;
  if (count <= PQG_RANDOM_MAX && drew(device, count)) return;
  if (!device->is_vault) {
    fail(device, PQG_NO_RANDOM);
    return;
  }
  /* An empty packet ends the command in BAD_LENGTH, and needs no zeroise. */
  forget_random(device);
  device->lacked_noise = true;
  put(device, PQG_REG_RDI_END, ending(0, 0));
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
