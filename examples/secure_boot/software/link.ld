/* SPDX-License-Identifier: Apache-2.0 */
/* One read-only image at BASE, which the command line defines. Variables live on the stack. */
ENTRY(start)
SECTIONS {
  .text BASE : { KEEP(*(.entry)) *(.text* .rodata* .srodata*) }
  .data : { *(.data* .sdata* .bss* .sbss* COMMON) }
  /DISCARD/ : { *(.eh_frame) }
}
ASSERT(SIZEOF(.data) == 0, "nothing sets up global variables")
