/* SPDX-License-Identifier: Apache-2.0 */
/* Seeds the masks of a core with MASKED=1, before the first command that needs them after any wipe. */

static bool needs_masks(uint32_t command) {
  return without_set(command) != PQG_CMD_LOAD_PK && !gives_verdict(command) && command != PQG_CMD_SEED_MASKS;
}

/* A reset or a zeroise between commands, by whoever, leaves no code in STATUS. */
static bool lost_masks(uint32_t idle) {
  uint32_t code = idle & PQG_STATUS_CODE;
  return code == 0 || code == PQG_CODE_ABORTED || code == PQG_CODE_NO_MASKS || code == PQG_CODE_FAULT;
}

pqg_result pqg_seed_masks(pqg_device *device) {
  pqg_begin(device, PQG_CMD_SEED_MASKS, NULL, 0, NULL, 0);
  pqg_result result = pqg_finish(device);
  device->has_masks = result == PQG_OK;
  return result == PQG_BAD_KEY ? PQG_NO_RANDOM : result; /* the core has seen a dead source */
}

void pqg_masks_from(pqg_device *device, pqg_random_hook *hook) { device->mask_hook = hook; }

/* Requires that no command is under way. */
static pqg_result provide_masks(pqg_device *device, uint32_t command) {
  if (!(device->config & PQG_CONFIG_MASKED)) return PQG_OK;
  uint32_t idle = device->owes_zeroize ? 0 : became_ready(device);
  if (lost_masks(idle) || command == PQG_CMD_SEED_MASKS) device->has_masks = false;
  return needs_masks(command) && !device->has_masks ? pqg_seed_masks(device) : PQG_OK;
}
