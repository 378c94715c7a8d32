/* SPDX-License-Identifier: Apache-2.0 */
/* The firmware that gets signed. It confirms itself, and installs an update if one comes over the link.
 * Built with HANGS it never gets that far, and with REVOKES it revokes those keys. */
#include "update.h"

static uint32_t from_link(void) {
  while (!*LINK_READY) continue;
  return *LINK_WORD;
}

__attribute__((section(".entry"))) void start(void) {
  print("Hello from signed firmware\n");
#ifdef HANGS
  for (;;) continue;
#endif
  confirm();
#ifdef REVOKES
  revoke(REVOKES);
#endif
  if (*LINK_READY && install(from_link)) {
    print("Installed an update\n");
    restart();
  }
}
