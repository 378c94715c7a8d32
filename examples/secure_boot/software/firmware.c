/* SPDX-License-Identifier: Apache-2.0 */
/* The firmware that gets signed. */
#include "soc.h"

__attribute__((section(".entry"))) void start(void) { print("Hello from signed firmware\n"); }
