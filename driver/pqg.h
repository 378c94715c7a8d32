/* SPDX-License-Identifier: Apache-2.0 */
/* Driver for any pqgates core behind its bus wrapper.
 *
 * C99, with no heap and nothing from the C library. Every wait is bounded, and pqg_poll never waits. A device
 * serves one thread and one command at a time.
 *
 * Errors stick: once a step of a command has failed, the later steps do nothing and return the same error, so it
 * is enough to check the last. A failed command leaves its output buffers zeroed. An error of the driver's own
 * (PQG_TIMEOUT and those after it) also zeroises the core, so keys have to be loaded again. A failed load leaves no
 * key. A result may not overlap an input, which a failure would destroy: that gives PQG_MISUSE, and touches nothing. */
#ifndef PQG_H
#define PQG_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "pqg_regs.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The longest random packet that the driver can serve. A vault tests this much noise when it starts. */
#define PQG_RANDOM_MAX 1024

/* The driver refuses random bytes that begin like any of this many draws before them. */
#define PQG_DRAWS_REMEMBERED 4

/* The most packets that a command takes. */
#define PQG_QUEUE_MAX 5

#define PQG_CONTEXT_MAX 255
#define PQG_PREFIX_MAX (2 + PQG_CONTEXT_MAX + 11)
#define PQG_MU_BYTES 64

typedef enum pqg_result {
  PQG_OK = 0, /* the core's DONE */
  PQG_UNKNOWN_COMMAND = PQG_CODE_UNKNOWN_COMMAND,
  PQG_NO_KEY = PQG_CODE_NO_KEY,
  PQG_BAD_LENGTH = PQG_CODE_BAD_LENGTH,
  PQG_BAD_KEY = PQG_CODE_BAD_KEY,
  PQG_FAILED = PQG_CODE_FAILED,
  PQG_ABORTED = PQG_CODE_ABORTED,
  PQG_NO_MASKS = PQG_CODE_NO_MASKS,
  PQG_FAULT = PQG_CODE_FAULT,
  PQG_BAD_SLOT = PQG_CODE_BAD_SLOT,
  PQG_BAD_KIND = PQG_CODE_BAD_KIND,
  PQG_BAD_RULES = PQG_CODE_BAD_RULES,
  PQG_BAD_LABEL = PQG_CODE_BAD_LABEL,
  PQG_FORBIDDEN = PQG_CODE_FORBIDDEN,
  PQG_LOCKED = PQG_CODE_LOCKED,
  PQG_NO_SECRET = PQG_CODE_NO_SECRET,
  PQG_PROVISIONED = PQG_CODE_PROVISIONED,
  PQG_REJECTED = PQG_CODE_REJECTED,
  PQG_ACCEPTED = PQG_CODE_ACCEPTED,

  PQG_NO_DEVICE = 0x100, /* pqg_init did not find this design, with this register map */
  PQG_TIMEOUT,           /* a wait took more than max_polls */
  PQG_NO_RANDOM,         /* the random hook is missing or failed, or its bytes are constant or repeated */
  PQG_BAD_BUFFER,        /* an output buffer is not of the result's size */
  PQG_BUS_FAULT,         /* the wrapper refused an access, or answered as no core does or for another command */
  PQG_MISUSE,            /* calls out of order, a null pointer, a form that the core or the standard lacks, or data
                          * for a stream that has no registers */
  PQG_WRONG_ANSWER       /* the core failed pqg_self_test */
} pqg_result;

/* A struct, so that `if (pqg_verify(...))` does not compile. Ask pqg_accepted. */
typedef struct pqg_verdict {
  pqg_result result; /* PQG_ACCEPTED, PQG_REJECTED or an error; never PQG_OK */
} pqg_verdict;

static inline bool pqg_accepted(pqg_verdict verdict) { return verdict.result == PQG_ACCEPTED; }

static inline bool pqg_overlap(const void *a, size_t a_size, const void *b, size_t b_size) {
  if (a == NULL || b == NULL || a_size == 0 || b_size == 0) return false;
  return (uintptr_t)a - (uintptr_t)b < b_size || (uintptr_t)b - (uintptr_t)a < a_size;
}

typedef int pqg_random_hook(void *context, uint8_t *bytes, size_t count);

/* What the platform provides. Offsets count bytes from the wrapper's base address.
 *
 * Each call of a hook is one uncached access of exactly 32 bits. Writes must reach the wrapper in order, and a read
 * must not overtake an earlier write: map the window as device memory, or end the write hook with a barrier. If a
 * write to COMMAND is late all the same, the driver waits for it, and if it is lost the command fails; an earlier
 * command's status is never taken for this one's. */
typedef struct pqg_platform {
  uint32_t (*read)(void *context, uint32_t offset);
  void (*write)(void *context, uint32_t offset, uint32_t value);
  /* One call for each randombytes call of the scheme; returns 0 on success. NULL if nothing needs it. */
  int (*random)(void *context, uint8_t *bytes, size_t count);
  void *context;
  /* Polls after which one wait gives up. PQG_<DESIGN>_MAX_POLLS is enough on any bus; add the time
   * of a message that DMA sends. */
  uint32_t max_polls;
} pqg_platform;

/* Where a result goes. The driver sets `length`. */
typedef struct pqg_buffer {
  uint8_t *bytes;
  size_t capacity;
  size_t length;
} pqg_buffer;

typedef enum pqg_stream { PQG_PUBLIC, PQG_SECRET } pqg_stream;

/* The hash functions of HashML-DSA and HashSLH-DSA, numbered as the last byte of their OIDs. */
typedef enum pqg_prehash {
  PQG_NO_PREHASH,
  PQG_SHA2_256, PQG_SHA2_384, PQG_SHA2_512, PQG_SHA2_224, PQG_SHA2_512_224, PQG_SHA2_512_256,
  PQG_SHA3_224, PQG_SHA3_256, PQG_SHA3_384, PQG_SHA3_512, PQG_SHAKE_128, PQG_SHAKE_256
} pqg_prehash;

/* How ML-DSA or SLH-DSA signs. NULL, or all zeros, is the ordinary form: no context, no pre-hash, hedged. */
typedef struct pqg_form {
  const uint8_t *context;
  size_t context_length; /* at most PQG_CONTEXT_MAX */
  pqg_prehash prehash;   /* you hash, and pass the digest as the message: 32 bytes of SHAKE-128, 64 of SHAKE-256 */
  bool internal;         /* no prefix at all, as in NIST's tests; excludes the two above */
  bool deterministic;    /* sign without the random hook */
  const uint8_t *pk;     /* SLH-DSA needs the public key for that; it must last until the command ends */
} pqg_form;

typedef struct pqg_bytes {
  const uint8_t *bytes;
  size_t length;
} pqg_bytes;

/* One command of a self-test. An input packet that the command lacks has no `bytes`. */
typedef struct pqg_known_answer {
  uint32_t command;
  pqg_result result;
  pqg_bytes secret, packets[PQG_QUEUE_MAX], random, results[2];
} pqg_known_answer;

typedef struct pqg_known_answers {
  uint32_t design;
  const pqg_known_answer *answers;
  size_t count;
} pqg_known_answers;

/* All members are the driver's own. */
typedef struct pqg_device {
  const pqg_platform *platform;
  uint32_t config;
  uint32_t set;        /* of key generation and loads */
  bool owes_zeroize;   /* the last one was not seen to take effect */
  bool has_masks;
  pqg_random_hook *mask_hook;
  uint32_t command;    /* 0 between commands */
  uint32_t started;    /* STARTED, once that command had started */
  pqg_result error;    /* of the command under way */
  pqg_buffer outputs[2];
  pqg_stream stream;   /* of the packet under way */
  bool in_packet;
  uint32_t room;       /* writes that its FIFO is known to accept */
  uint32_t held, held_bytes;
  uint32_t passes_left; /* over the message, after the one under way */
  bool wants_digest;    /* the message is a digest, of which digest_left bytes are to come */
  size_t digest_left;
  bool deterministic;
  const uint8_t *pk;
  struct {
    pqg_stream stream;
    pqg_bytes rest;
  } queue[PQG_QUEUE_MAX];
  uint32_t queue_sent, queue_length;
  bool interrupts;
  bool is_vault;                 /* which tests its own noise, and loses its keys for good in a zeroise */
  bool lacked_noise;             /* in the command under way */
  bool may_be_short;             /* the results of the command under way */
  size_t received;               /* by the last command that finished */
  uint32_t events;               /* that are enabled */
  const pqg_known_answer *known; /* during a self-test */
  size_t known_drawn;
  bool differs;
  uint32_t draws[PQG_DRAWS_REMEMBERED][2], next_draw; /* one-way images of the last random packets */
  size_t random_sent, random_length;
  uint8_t random[PQG_RANDOM_MAX];
} pqg_device;

/* Checks that `design` (PQG_<DESIGN>_ID) is there. A command left over from before is zeroised; keys are otherwise
 * kept. `platform` must outlive the device. */
pqg_result pqg_init(pqg_device *device, const pqg_platform *platform, uint32_t design);

/* Drops the keys and waits for the wipe. An unfinished command is abandoned, and its buffers stay as they are. */
pqg_result pqg_zeroize(pqg_device *device);

/* On a core built with ALL_SETS=1, the set of the keys that are made or loaded from now on: 1, 2 or 3 from the
 * smallest, or 0, as after pqg_init, for the design's own. Operations use their key's set. This also holds for
 * pqg_begin, unless its command names a set. After a set that the core lacks, every load fails. */
pqg_result pqg_choose_set(pqg_device *device, uint32_t set);

/* Clock cycles of the last command, the waits for software included. */
uint32_t pqg_cycles(const pqg_device *device);

/* Runs known answers from the export's <name>_self_test.h, and gives PQG_OK only if all of them agree. It zeroises the
 * core afterwards, unless that is a vault, which tests itself. PQG_MISUSE if they need a stream without registers. */
pqg_result pqg_self_test(pqg_device *device, const pqg_known_answers *known);

/* ---- Operations. Each `size` is the exact size of that result. Where a stream is an AXI4-Stream port, pass NULL
 * and 0 for its results; its inputs go through the commands further down. */

pqg_result pqg_load_pk(pqg_device *device, const uint8_t *pk, size_t length);
pqg_result pqg_load_sk(pqg_device *device, const uint8_t *sk, size_t length);
pqg_result pqg_load_seed(pqg_device *device, const uint8_t *seed, size_t length);
pqg_result pqg_keygen(pqg_device *device, uint8_t *pk, size_t pk_size, uint8_t *sk, size_t sk_size);
pqg_result pqg_sign(pqg_device *device, uint8_t *signature, size_t size, const uint8_t *message, size_t length);
pqg_verdict pqg_verify(pqg_device *device, const uint8_t *signature, size_t signature_length, const uint8_t *message,
                       size_t message_length);
pqg_result pqg_encaps(pqg_device *device, uint8_t *ciphertext, size_t ciphertext_size, uint8_t *secret,
                      size_t secret_size);
/* A ciphertext that is rejected gives PQG_OK and an unrelated secret. */
pqg_result pqg_decaps(pqg_device *device, uint8_t *secret, size_t size, const uint8_t *ciphertext, size_t length);
pqg_result pqg_encrypt(pqg_device *device, uint8_t *ciphertext, size_t size, const uint8_t *plaintext, size_t length);
pqg_result pqg_decrypt(pqg_device *device, uint8_t *plaintext, size_t size, const uint8_t *ciphertext, size_t length);

/* ML-DSA and SLH-DSA in any form; pqg_sign and pqg_verify use the ordinary one. */
pqg_result pqg_sign_as(pqg_device *device, const pqg_form *form, uint8_t *signature, size_t size,
                       const uint8_t *message, size_t length);
pqg_verdict pqg_verify_as(pqg_device *device, const pqg_form *form, const uint8_t *signature, size_t signature_length,
                          const uint8_t *message, size_t message_length);

/* ML-DSA with the PQG_MU_BYTES of an external mu, which already holds the context and any pre-hash. */
pqg_result pqg_sign_mu(pqg_device *device, bool deterministic, uint8_t *signature, size_t size, const uint8_t *mu);
pqg_verdict pqg_verify_mu(pqg_device *device, const uint8_t *signature, size_t length, const uint8_t *mu);

/* LAC: the product of `n` coefficients and the sparse polynomial with these positions. */
pqg_result pqg_multiply(pqg_device *device, uint8_t *product, const uint8_t *coefficients, size_t n,
                        const uint16_t *positions, size_t count);
/* The first `size` coefficients of that product: as many as a ciphertext's second part needs. */
pqg_result pqg_multiply_short(pqg_device *device, uint8_t *product, size_t size, const uint8_t *coefficients, size_t n,
                              const uint16_t *positions, size_t count);

/* LEDAcrypt: load the positions of H and then of Q; then find the packed error vector of a ciphertext. */
pqg_result pqg_load_positions(pqg_device *device, const uint32_t *positions, size_t count);
pqg_result pqg_decode(pqg_device *device, uint8_t *error, size_t size, const uint8_t *ciphertext, size_t length);

/* ---- A core with MASKED=1. Before the first call that touches a secret, and again after any wipe, the driver seeds
 * its masks with one call of the random hook. That holds for deterministic signing too. */

/* Adds a new seed to the masks now. The keys stay. */
pqg_result pqg_seed_masks(pqg_device *device);
/* Until pqg_init, takes those seeds from another hook, so that a known-answer test's generator keeps its order. */
void pqg_masks_from(pqg_device *device, pqg_random_hook *hook);

/* A seed or a shared secret in shares is twice as long: all of share 0, and then all of share 1. A FIFO joins them,
 * so what is claimed of the masking needs SECRET_STREAMS and RANDOM_STREAMS. */
pqg_result pqg_load_seed_shared(pqg_device *device, const uint8_t *shares, size_t length);
pqg_result pqg_keygen_shared(pqg_device *device, uint8_t *pk, size_t pk_size, uint8_t *shares, size_t shares_size);
pqg_result pqg_encaps_shared(pqg_device *device, uint8_t *ciphertext, size_t ciphertext_size, uint8_t *shares,
                             size_t shares_size);
pqg_result pqg_decaps_shared(pqg_device *device, uint8_t *shares, size_t size, const uint8_t *ciphertext,
                             size_t length);

/* ---- A message in pieces: begin, any number of pqg_update, finish. With a pre-hash the pieces make the digest.
 *
 * SLH-DSA signs in two passes: between them call pqg_sign_again with the same form, then send the same message
 * again. The core trusts that it is the same, and signs the second. */

pqg_result pqg_sign_begin(pqg_device *device, uint8_t *signature, size_t size);
pqg_result pqg_verify_begin(pqg_device *device, const uint8_t *signature, size_t length);
pqg_result pqg_sign_begin_as(pqg_device *device, const pqg_form *form, uint8_t *signature, size_t size);
pqg_result pqg_verify_begin_as(pqg_device *device, const pqg_form *form, const uint8_t *signature, size_t length);
pqg_result pqg_update(pqg_device *device, const uint8_t *piece, size_t length);
pqg_result pqg_sign_again(pqg_device *device, const pqg_form *form);
pqg_result pqg_sign_finish(pqg_device *device);
pqg_verdict pqg_verify_finish(pqg_device *device);

/* ---- Any command: begin, its packets in order, finish. Packets of AXI4-Stream ports are not the driver's to send:
 * start their DMA once pqg_begin has returned PQG_OK, and after any error drop what it has not sent. */

/* Returns PQG_OK once the wrapper shows that this command has started. */
pqg_result pqg_begin(pqg_device *device, uint32_t command, uint8_t *public_out, size_t public_size, uint8_t *secret_out,
                     size_t secret_size);
pqg_result pqg_send(pqg_device *device, pqg_stream stream, const uint8_t *bytes, size_t length);
pqg_result pqg_end_packet(pqg_device *device, pqg_stream stream);
/* PQG_OK or an error; for PQG_CMD_VERIFY and PQG_CMD_VERIFY_MU use pqg_verdict_of instead. */
pqg_result pqg_finish(pqg_device *device);
pqg_verdict pqg_verdict_of(pqg_device *device);

/* ---- Without blocking: pqg_begin, pqg_queue for each packet, pqg_poll until it is false, and then pqg_finish or
 * pqg_verdict_of, which no longer wait. Bounding the time is up to you: pqg_zeroize abandons the command. */

/* Notes a whole packet for pqg_poll to send. Its bytes must last until the command ends. */
pqg_result pqg_queue(pqg_device *device, pqg_stream stream, const uint8_t *bytes, size_t length);
/* Moves what the FIFOs have room or bytes for. True while the command runs; false says nothing of how it ended. */
bool pqg_poll(pqg_device *device);
/* While on, pqg_poll enables just the events that it waits for, so that the handler of irq_o need only call it again.
 * PQG_NO_DEVICE on a wrapper whose VERSION is below 1.2. */
pqg_result pqg_use_interrupts(pqg_device *device, bool on);

/* Writes the prefix packet of a form, for DMA to send before the message. PQG_MISUSE if there is no such form. */
pqg_result pqg_prefix(const pqg_form *form, uint8_t prefix[PQG_PREFIX_MAX], size_t *length);

#ifdef __cplusplus
}
#endif

#endif
