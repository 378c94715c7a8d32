/* SPDX-License-Identifier: Apache-2.0 */
/* Makes the driver's calls on the bus model, one for each line of input, so that tests can be written in Python.
 * A line is a name and its arguments: numbers in decimal, and bytes in hex after an `x`. The answer is a line of the
 * same kind. Every buffer is allocated at its exact size, so that the sanitizer sees any access beyond it. */
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bus_model.h"
#include "pqg.h"
#ifdef WITH_NIST
#include "api.h"
#endif
#ifdef SELF_TEST_H
#include SELF_TEST_H
#endif

typedef struct {
  uint8_t *bytes; /* for a number, that many bytes to be written to */
  size_t size;
} argument;

enum { Untouched = 0xEE, LargestOutput = 1 << 20 };
enum { NoFault, WrongRead, WrongFromThen, LostWrite, ExtraWrite, ZeroizePin, LateWrites, WideReads };
enum { Arguments = 5, MostPosted = 64 };

static pqg_device device;
static argument args[Arguments], entropy, pending, form_context, form_pk;
static argument queued[PQG_QUEUE_MAX + 1];
static size_t queued_count;
static pqg_form form;
static uint32_t shown_minor = PQG_MAP_MINOR;
static size_t entropy_used, accesses, random_calls, fault, fault_at, fault_value;

static bool strikes(size_t kind) { return fault == kind && accesses == fault_at; }

/* Writes that reads overtake. They land in order, once so many reads have passed. */
static struct {
  uint32_t offsets[MostPosted], values[MostPosted];
  size_t count, reads_left;
} posted;

static void land_posted(void) {
  for (size_t i = 0; i < posted.count; i++) bus_write(posted.offsets[i], posted.values[i]);
  posted.count = 0;
}

static uint32_t read_hook(void *context, uint32_t offset) {
  (void)context;
  if (strikes(ZeroizePin)) bus_pulse_zeroize();
  if (posted.count > 0 && posted.reads_left-- == 0) land_posted();
  if (fault == WideReads && offset % 8 != 0) bus_read(offset - 4);
  uint32_t value = bus_read(offset);
  if (fault == WideReads && offset % 8 == 0) bus_read(offset + 4);
  if (offset == PQG_REG_VERSION) value = (value & PQG_VERSION_MAJOR) | shown_minor;
  if (strikes(WrongRead) || (fault == WrongFromThen && accesses >= fault_at)) value = (uint32_t)fault_value;
  accesses++;
  return value;
}

static void write_hook(void *context, uint32_t offset, uint32_t value) {
  (void)context;
  if (strikes(ZeroizePin)) bus_pulse_zeroize();
  if (fault == LateWrites || posted.count > 0) {
    if (posted.count == MostPosted) land_posted();
    if (posted.count == 0) posted.reads_left = fault_value;
    posted.offsets[posted.count] = offset, posted.values[posted.count++] = value;
  } else if (!strikes(LostWrite) && !(fault == LostWrite && offset == fault_value && fault_value != 0)) {
    bus_write(offset, value);
  }
  if (strikes(ExtraWrite)) bus_write((uint32_t)fault_value, value);
  accesses++;
}

static int random_hook(void *context, uint8_t *bytes, size_t count) {
  (void)context;
  if (count > entropy.size - entropy_used) return -1;
  memcpy(bytes, entropy.bytes + entropy_used, count);
  entropy_used += count;
  random_calls++;
  return 0;
}

/* Not random, but it passes the driver's checks. */
static int mask_hook(void *context, uint8_t *bytes, size_t count) {
  static uint32_t state;
  (void)context;
  while (count-- > 0) bytes[count] = (uint8_t)((state = state * 1664525 + 1013904223) >> 24);
  return 0;
}

static pqg_platform platform = {read_hook, write_hook, random_hook, NULL, 0};

static argument parse(const char *word) {
  argument parsed = {NULL, 0};
  if (word == NULL) return parsed;
  parsed.size = word[0] == 'x' ? strlen(word) / 2 : strtoull(word, NULL, 10);
  if (word[0] != 'x' && (parsed.size == 0 || parsed.size > LargestOutput)) return parsed;
  parsed.bytes = malloc(parsed.size);
  memset(parsed.bytes, Untouched, parsed.size);
  for (size_t i = 0; word[0] == 'x' && i < parsed.size; i++) {
    char pair[] = {word[1 + 2 * i], word[2 + 2 * i], 0};
    parsed.bytes[i] = (uint8_t)strtoul(pair, NULL, 16);
  }
  return parsed;
}

static void keep(argument *into, argument *from) {
  free(into->bytes);
  *into = *from;
  from->bytes = NULL;
}

static void show(const uint8_t *bytes, size_t size) {
  printf(" x");
  for (size_t i = 0; i < size; i++) printf("%02x", bytes[i]);
}

#define IS(text) (strcmp(name, text) == 0)
#define ARG(i) args[i].bytes, args[i].size
#define NUMBER(i) ((uint32_t)args[i].size)

/* Calls that fill their first arguments; `filled` says how many. */
static long call_with_results(const char *name, int *filled) {
  *filled = strstr(name, "keygen") || strstr(name, "encaps") || IS("crypto_kem_enc") || strstr(name, "_keypair") ? 2 : 1;
  if (IS("encaps")) return pqg_encaps(&device, ARG(0), ARG(1));
  if (IS("decaps")) return pqg_decaps(&device, ARG(0), ARG(1));
  if (IS("keygen_shared")) return pqg_keygen_shared(&device, ARG(0), ARG(1));
  if (IS("encaps_shared")) return pqg_encaps_shared(&device, ARG(0), ARG(1));
  if (IS("decaps_shared")) return pqg_decaps_shared(&device, ARG(0), ARG(1));
  if (IS("sign_as")) return pqg_sign_as(&device, &form, ARG(0), ARG(1));
  if (IS("sign_mu")) return pqg_sign_mu(&device, form.deterministic, ARG(0), args[1].bytes);
  if (IS("prefix")) return pqg_prefix(&form, args[0].bytes, &args[0].size);
  if (IS("keygen")) return pqg_keygen(&device, ARG(0), ARG(1));
  if (IS("sign")) return pqg_sign(&device, ARG(0), ARG(1));
  if (IS("encrypt")) return pqg_encrypt(&device, ARG(0), ARG(1));
  if (IS("decrypt")) return pqg_decrypt(&device, ARG(0), ARG(1));
  if (IS("decode")) return pqg_decode(&device, ARG(0), ARG(1));
  if (IS("multiply")) return pqg_multiply(&device, args[0].bytes, ARG(1), (void *)args[2].bytes, args[2].size / 2);
  if (IS("multiply_short")) return pqg_multiply_short(&device, ARG(0), ARG(1), (void *)args[2].bytes, args[2].size / 2);
  if (IS("sign_finish")) {
    keep(&args[0], &pending);
    return pqg_sign_finish(&device);
  }
  if (IS("finish_into")) {
    keep(&args[0], &pending);
    return pqg_finish(&device);
  }
  if (IS("in_place")) { /* a buffer for both the input and the result, and a command */
    uint8_t *both = args[0].bytes;
    size_t size = args[0].size;
    switch (NUMBER(1)) {
      case PQG_CMD_SIGN: return pqg_sign(&device, both, size - 1, both + 1, size - 1);
      case PQG_CMD_SIGN_MU: return pqg_sign_mu(&device, false, both, size, both);
      case PQG_CMD_ENCRYPT: return pqg_encrypt(&device, both + size - 1, 1, both, size);
      case PQG_CMD_MULTIPLY: return pqg_multiply(&device, both, both, size, NULL, 0);
      default: return pqg_decaps(&device, both, size, both, size);
    }
  }
  if (IS("device")) {
    args[0].size = sizeof device;
    memcpy(args[0].bytes, &device, sizeof device);
    return device.held;
  }
#ifdef WITH_NIST
  /* The input is read from the output buffer itself, at the given offset. */
  unsigned long long length = 1;
  long result = 1;
#if PQG_NIST_KEYPAIR
  if (IS("crypto_sign_keypair")) return crypto_sign_keypair(args[0].bytes, args[1].bytes);
#endif
#if PQG_NIST_SIGN
  if (IS("crypto_sign")) {
    uint8_t *buffer = args[0].bytes;
    result = crypto_sign(buffer, &length, buffer + args[1].size, args[0].size - CRYPTO_BYTES, args[2].bytes);
    if (result != 0 && length == 0 && args[3].size > 0) return result; /* shows the whole buffer */
  }
#endif
#if PQG_NIST_OPEN
  if (IS("crypto_sign_open")) result = crypto_sign_open(args[0].bytes, &length, ARG(0), args[1].bytes);
#endif
#if PQG_NIST_KEM
  if (IS("crypto_kem_keypair")) return crypto_kem_keypair(args[0].bytes, args[1].bytes);
  if (IS("kem_enc_over_pk")) return crypto_kem_enc(args[0].bytes, args[1].bytes, args[0].bytes);
  if (IS("kem_dec_over_ct")) return crypto_kem_dec(args[0].bytes, args[0].bytes, args[1].bytes);
  if (IS("crypto_kem_enc")) return crypto_kem_enc(args[0].bytes, args[1].bytes, args[2].bytes);
  if (IS("crypto_kem_dec")) return crypto_kem_dec(args[0].bytes, args[1].bytes, args[2].bytes);
#endif
  args[0].size = length;
  if (result != 1) return result;
#endif
  fprintf(stderr, "no call %s\n", name);
  exit(2);
}

static long call(const char *name, int *filled) {
  if (IS("init")) {
    platform.max_polls = NUMBER(1);
#ifdef WITH_NIST
    pqg_nist_attach(&device);
#endif
    return pqg_init(&device, &platform, NUMBER(0));
  }
  if (IS("zeroize")) return pqg_zeroize(&device);
  if (IS("cycles")) return pqg_cycles(&device);
  if (IS("load_pk")) return pqg_load_pk(&device, ARG(0));
  if (IS("load_sk")) return pqg_load_sk(&device, ARG(0));
  if (IS("load_seed")) return pqg_load_seed(&device, ARG(0));
  if (IS("load_seed_shared")) return pqg_load_seed_shared(&device, ARG(0));
  if (IS("seed_masks")) return pqg_seed_masks(&device);
  if (IS("masks_apart")) return pqg_masks_from(&device, mask_hook), 0;
  if (IS("pulse_zeroize")) return bus_pulse_zeroize(), 0;
  if (IS("choose_set")) return pqg_choose_set(&device, NUMBER(0));
  if (IS("verify_as")) return pqg_verify_as(&device, &form, ARG(0), ARG(1)).result;
  if (IS("verify_mu")) return pqg_verify_mu(&device, ARG(0), args[1].bytes).result;
  if (IS("sign_again")) return pqg_sign_again(&device, &form);
  if (IS("verdict_of")) return pqg_verdict_of(&device).result;
  if (IS("form")) { /* for the calls that take one: context, prehash, internal, deterministic, pk */
    keep(&form_context, &args[0]);
    keep(&form_pk, &args[4]);
    form = (pqg_form){form_context.bytes, form_context.size, (pqg_prehash)NUMBER(1), NUMBER(2), NUMBER(3), form_pk.bytes};
    return 0;
  }
  if (IS("show_minor")) return shown_minor = NUMBER(0);
  if (IS("other_master")) {
    bus_write(NUMBER(0), NUMBER(1));
    return 0;
  }
  if (IS("offer_public")) {
    bus_offer_public(ARG(0));
    return 0;
  }
  if (IS("load_positions")) return pqg_load_positions(&device, (void *)args[0].bytes, args[0].size / 4);
  if (IS("verify")) return pqg_verify(&device, ARG(0), ARG(1)).result;
  if (IS("verify_begin")) return pqg_verify_begin(&device, ARG(0));
  if (IS("verify_begin_as")) return pqg_verify_begin_as(&device, &form, ARG(0));
  if (IS("update")) return pqg_update(&device, ARG(0));
  if (IS("verify_finish")) return pqg_verify_finish(&device).result;
  if (IS("begin")) return pqg_begin(&device, NUMBER(0), NULL, 0, NULL, 0);
  if (IS("send")) return pqg_send(&device, (pqg_stream)NUMBER(0), ARG(1));
  if (IS("end_packet")) return pqg_end_packet(&device, (pqg_stream)NUMBER(0));
  if (IS("finish")) return pqg_finish(&device);
  if (IS("sign_begin") || IS("sign_begin_as")) {
    keep(&pending, &args[0]);
    if (IS("sign_begin_as")) return pqg_sign_begin_as(&device, &form, pending.bytes, pending.size);
    return pqg_sign_begin(&device, pending.bytes, pending.size);
  }
  if (IS("begin_into")) {
    keep(&pending, &args[1]);
    return pqg_begin(&device, NUMBER(0), pending.bytes, pending.size, NULL, 0);
  }
  if (IS("queue")) {
    argument *packet = &queued[queued_count++ % (PQG_QUEUE_MAX + 1)];
    keep(packet, &args[1]);
    return pqg_queue(&device, (pqg_stream)NUMBER(0), packet->bytes, packet->size);
  }
  if (IS("poll")) return pqg_poll(&device);
  if (IS("use_interrupts")) return pqg_use_interrupts(&device, NUMBER(0));
  if (IS("await_irq")) return bus_await_irq(NUMBER(0));
#ifdef SELF_TEST_H
  if (IS("self_test")) return pqg_self_test(&device, NUMBER(0) ? KNOWN(public_answers) : KNOWN(answers));
#endif
  if (IS("errors")) return bus_errors();
  if (IS("random_calls")) return (long)random_calls;
  if (IS("offer_secret")) {
    bus_offer_secret(ARG(0));
    return 0;
  }
  if (IS("drop_offers")) {
    bus_drop_offers();
    return 0;
  }
  if (IS("entropy")) { /* a new source, so that a test may use the same bytes again */
    memset(device.draws, 0, sizeof device.draws);
    keep(&entropy, &args[0]);
    return (long)(entropy_used = random_calls = 0);
  }
  if (IS("fault")) { /* kind, access, value; answers with the accesses since the last one */
    long made = (long)accesses;
    accesses = 0, fault = args[0].size, fault_at = args[1].size, fault_value = args[2].size;
    return made;
  }
  return call_with_results(name, filled);
}

int main(void) {
  char *line = NULL;
  size_t room = 0;
  while (getline(&line, &room, stdin) > 0) {
    const char *name = strtok(line, " \n");
    int filled = 0;
    for (int i = 0; i < Arguments; i++) args[i] = parse(strtok(NULL, " \n"));
    printf("%ld", call(name, &filled));
    for (int i = 0; i < filled; i++) show(ARG(i));
    printf("\n");
    fflush(stdout);
    for (int i = 0; i < Arguments; i++) free(args[i].bytes);
  }
  free(line);
  return 0;
}
