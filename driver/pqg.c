/* SPDX-License-Identifier: Apache-2.0 */
/* The one source that a firmware's build names. Each part has one job, and uses only those before it. */
#include "pqg.h"

#include "parts/access.inc"
#include "parts/random.inc"
#include "parts/transfer.inc"
#include "parts/masks.inc"
#include "parts/commands.inc"
#include "parts/operations.inc"
#include "parts/signatures.inc"
#include "parts/polling.inc"
#include "parts/self_test.inc"
