// SPDX-License-Identifier: Apache-2.0
// What pqg_gf_array tells a pqg_gf_lane to add its products to. Two bits and the data fill a six-input LUT.
package pqg_gf_lane_pkg;
  typedef enum logic [1:0] {
    Zero,
    Row,
    ShiftedRow,  // moved down one column
    OtherBank    // the row that is set aside
  } base_e;
endpackage
