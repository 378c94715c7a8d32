// SPDX-License-Identifier: Apache-2.0
// Included before every file of a build, so that Verilator's messages come to the harness.
#pragma once

int harness_printf(const char* format, ...);
#define VL_PRINTF harness_printf
#define VL_USER_STOP
#define VL_USER_FATAL
