// SPDX-License-Identifier: Apache-2.0
// What the schedule of pqg_rref tells its datapath.
package pqg_rref_pkg;
  typedef enum logic [1:0] {
    OpNone,
    OpSweep,  // add multiples of a block's pivot rows, and write the row back
    OpPivot,  // the same with the pivots found so far; the result is the block's next pivot row
    OpProbe   // only read an entry for pqg_rref_factors
  } op_e;

  // What is to become of one word of a row
  typedef struct packed {
    op_e        op;
    logic       block;  // which of the two that are held
    logic       own;    // the row is a pivot row of that block
    logic [2:0] index;  // which one, also for OpPivot and OpProbe
    logic       first;  // the first row of a pass
    logic       last;   // the last row of the load, or of the last pass
    logic [1:0] word;
  } tag_t;
endpackage
