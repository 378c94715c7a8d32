/* SPDX-License-Identifier: Apache-2.0 */
/* The program in ROM, and the driver's one variable, which it sets itself, at the start of SRAM. */
ENTRY(start)
INCLUDE generated/regions.ld
SECTIONS {
  .text : { KEEP(*(.entry)) *(.text* .rodata* .srodata*) } > rom
  .bss (NOLOAD) : { *(.bss* .sbss* COMMON) } > sram
  .data : { *(.data* .sdata*) } > sram
  /DISCARD/ : { *(.eh_frame) }
}
ASSERT(SIZEOF(.data) == 0, "nothing sets up initialised variables")
