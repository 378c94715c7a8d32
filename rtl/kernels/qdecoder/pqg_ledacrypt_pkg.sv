// SPDX-License-Identifier: Apache-2.0
// The ten parameter sets of LEDAcrypt, each named by its block size p, and the Q-decoder's schedule.
package pqg_ledacrypt_pkg;
  typedef enum logic [2:0] {
    PhaseWipe   = 3'd0,
    PhaseLoad   = 3'd1,
    PhaseTimesQ = 3'd2,  // u_i = sum of q_ij * x_j, where x is the received word at first and then the error
    PhaseTimesH = 3'd3,  // the syndrome, from the sum of h_i * u_i
    PhaseSigma  = 3'd4,  // the syndrome correlated with H
    PhaseRho    = 3'd5,  // sigma correlated with Q, and the flips
    PhaseUnload = 3'd6,
    PhaseSpread = 3'd7   // the received word, copied into the form that TimesQ reads
  } phase_e;

  // How and where a vector is stored. Each pass reads one of the two stores and writes the other.
  typedef enum logic [1:0] {
    FormCounts = 2'b00,  // in the main store, a word to a row: sigma, and the received word as it is loaded
    FormBinary = 2'b01,  // in the main store, four words to a row: u
    FormSide   = 2'b11   // in the side store, four words to a row: x, the error and the syndrome
  } form_e;

  // ---- Parameter sets

  typedef struct packed {
    logic [7:0]  blocks;      // n0
    logic [7:0]  h_weight;    // dv
    logic [15:0] q_weights;   // m_0 to m_3, one hex digit each
    logic [15:0] errors;      // t
    logic [7:0]  iterations;  // the default count
  } set_t;

  function automatic bit is_block_size(int p);
    return p == 15013 || p == 27779 || p == 18701 || p == 17027 || p == 57557
        || p == 41507 || p == 35027 || p == 99053 || p == 72019 || p == 60509;
  endfunction

  function automatic set_t set_of(int p);
    case (p)
      27779:   return {8'd2, 8'd17, 16'h4300, 16'd224, 8'd5};
      18701:   return {8'd3, 8'd19, 16'h3220, 16'd141, 8'd5};
      17027:   return {8'd4, 8'd21, 16'h4111, 16'd112, 8'd5};
      57557:   return {8'd2, 8'd17, 16'h6500, 16'd349, 8'd6};
      41507:   return {8'd3, 8'd19, 16'h3440, 16'd220, 8'd5};
      35027:   return {8'd4, 8'd17, 16'h4333, 16'd175, 8'd5};
      99053:   return {8'd2, 8'd19, 16'h7600, 16'd474, 8'd5};
      72019:   return {8'd3, 8'd19, 16'h7440, 16'd301, 8'd5};
      60509:   return {8'd4, 8'd23, 16'h4333, 16'd239, 8'd5};
      default: return {8'd2, 8'd9,  16'h5400, 16'd143, 8'd4};  // 15013
    endcase
  endfunction

  /* verilator lint_off UNUSEDSIGNAL */  // each of these reads one field
  function automatic int blocks(int p);
    set_t set = set_of(p);
    return int'(set.blocks);
  endfunction

  function automatic int h_weight(int p);
    set_t set = set_of(p);
    return int'(set.h_weight);
  endfunction

  // Of the block q_ij.
  function automatic int q_block_weight(int p, int i, int j);
    set_t set = set_of(p);
    return (int'(set.q_weights) >> (12 - 4 * ((j - i + blocks(p)) % blocks(p)))) & 15;
  endfunction

  function automatic int errors(int p);
    set_t set = set_of(p);
    return int'(set.errors);
  endfunction

  function automatic int default_iterations(int p);
    set_t set = set_of(p);
    return int'(set.iterations);
  endfunction
  /* verilator lint_on UNUSEDSIGNAL */

  // Of the blocks before q_ij in its row.
  function automatic int q_weight_before(int p, int i, int j);
    int weight = 0;
    for (int k = 0; k < j; k++) weight += q_block_weight(p, i, k);
    return weight;
  endfunction

  // m, the weight of any row or column of Q.
  function automatic int q_weight(int p);
    return q_weight_before(p, 0, blocks(p));
  endfunction

  function automatic int key_positions(int p);
    return blocks(p) * (h_weight(p) + q_weight(p));
  endfunction

  function automatic int sigma_bits(int p);
    return $clog2(h_weight(p) + 1);
  endfunction

  // Words of a stored vector: whole rows of four, and one row more than its elements fill.
  function automatic int words(int p, int lanes);
    return 4 * (pqg_size_pkg::ceil_div(p, 4 * lanes) + 1);
  endfunction

  // From the cycle after clear_i to the last write of pqg_qdecoder's wipe.
  function automatic int wipe_cycles(int p, int lanes);
    return 2 * blocks(p) * words(p, lanes) + 1;
  endfunction

  // ---- Thresholds. These are what the reference software's search returns, not the finer tables in its source.

  localparam int MaxLevels = 10;

  function automatic int nth(int n, int a, int b, int c, int d, int e, int f, int g, int h, int i, int j);
    case (n)
      0: return a;
      1: return b;
      2: return c;
      3: return d;
      4: return e;
      5: return f;
      6: return g;
      7: return h;
      8: return i;
      9: return j;
      default: return 0;
    endcase
  endfunction

  // The syndrome weight at which the next level begins; 0 from the last level on.
  function automatic int level_end(int p, int level);
    case (p)
      27779:   return nth(level,  4588,  7609, 10129, 11261, 11614,     0,     0,     0,     0, 0);
      18701:   return nth(level,  4546,  5803,  7024,  7369,  7829,  7978,     0,     0,     0, 0);
      17027:   return nth(level,  3669,  4974,  6229,  6563,  7016,  7167,     0,     0,     0, 0);
      57557:   return nth(level, 14569, 20338, 22838, 24223, 25119, 25718,     0,     0,     0, 0);
      41507:   return nth(level, 12218, 15152, 16603, 17089, 17808, 18287,     0,     0,     0, 0);
      35027:   return nth(level,  9694, 12456, 13801, 14572, 15092, 15442,     0,     0,     0, 0);
      99053:   return nth(level, 11060, 30408, 36917, 40192, 42184, 43479, 44417, 44781,     0, 0);
      72019:   return nth(level, 14621, 23618, 27330, 28450, 30042, 31106, 31849, 32392, 32623, 0);
      60509:   return nth(level, 10000, 19224, 22486, 23505, 24899, 25833, 26493, 26990, 27214, 0);
      default: return nth(level,  4392,  5193,     0,     0,     0,     0,     0,     0,     0, 0);
    endcase
  endfunction

  function automatic int level_threshold(int p, int level);
    case (p)
      27779:   return nth(level,  62,  63,  65,  67,  68,  70,   0,   0,   0,   0);
      18701:   return nth(level,  70,  71,  73,  74,  76,  77,  79,   0,   0,   0);
      17027:   return nth(level,  77,  78,  80,  81,  83,  84,  86,   0,   0,   0);
      57557:   return nth(level,  97,  99, 101, 103, 105, 107, 109,   0,   0,   0);
      41507:   return nth(level, 109, 111, 113, 114, 116, 118, 120,   0,   0,   0);
      35027:   return nth(level, 115, 117, 119, 121, 123, 125, 127,   0,   0,   0);
      99053:   return nth(level, 126, 128, 130, 132, 134, 136, 138, 139, 141,   0);
      72019:   return nth(level, 146, 148, 150, 151, 153, 155, 157, 159, 160, 162);
      60509:   return nth(level, 153, 155, 157, 158, 160, 162, 164, 166, 167, 169);
      default: return nth(level,  44,  45,  47,   0,   0,   0,   0,   0,   0,   0);
    endcase
  endfunction

  function automatic int levels(int p);
    int count = 0;
    for (int level = 0; level < MaxLevels; level++) if (level_threshold(p, level) != 0) count++;
    return count;
  endfunction

  // ---- The schedule. A pass makes one or n0 vectors, and a vector's taps are replayed for each of its words.
  // The table lists the taps of TimesQ, TimesH, Sigma and Rho, and then those of Spread: for n0 blocks, and for one.

  typedef struct packed {
    logic [7:0] key_index;
    logic [1:0] slot;  // of the vector that it reads
    logic       ends_word;
    logic       ends_pass;
  } tap_t;

  function automatic tap_t nth_tap(int k, int per_word, int per_pass, logic [7:0] key_index, logic [1:0] slot);
    return '{key_index: key_index, slot: slot, ends_word: k % per_word == per_word - 1, ends_pass: k == per_pass - 1};
  endfunction

  function automatic int first_tap(int p, phase_e phase, bit one_block);
    case (phase)
      PhaseTimesH: return blocks(p) * q_weight(p);
      PhaseSigma:  return key_positions(p);
      PhaseRho:    return key_positions(p) + blocks(p) * h_weight(p);
      PhaseSpread: return 2 * key_positions(p) + (one_block ? blocks(p) : 0);
      default:     return 0;
    endcase
  endfunction

  function automatic int taps(int p);
    return 2 * key_positions(p) + 2 * blocks(p);
  endfunction

  // Beyond the table it gives a tap that is never used.
  function automatic tap_t tap(int p, int index);
    int n0 = blocks(p);
    int dv = h_weight(p);
    int m = q_weight(p);
    int k, row, column, rest;
    if (index < first_tap(p, PhaseTimesH, 1'b0)) begin
      column = 0;
      for (int j = 1; j < n0; j++) if (index % m >= q_weight_before(p, index / m, j)) column = j;
      return nth_tap(index, m, n0 * m, 8'(n0 * dv + index), 2'(column));
    end
    if (index < first_tap(p, PhaseSigma, 1'b0)) begin
      k = index - first_tap(p, PhaseTimesH, 1'b0);
      return nth_tap(k, n0 * dv, n0 * dv, 8'(k), 2'(k / dv));
    end
    if (index < first_tap(p, PhaseRho, 1'b0)) begin
      k = index - first_tap(p, PhaseSigma, 1'b0);
      return nth_tap(k, dv, n0 * dv, 8'(k), 2'd0);
    end
    if (index >= first_tap(p, PhaseSpread, 1'b0)) begin  // a one-block word was loaded into slot 0
      k = index - first_tap(p, PhaseSpread, 1'b0);
      return nth_tap(k % n0, 1, n0, 8'd0, k < n0 ? 2'(k) : 2'd0);
    end

    // Rho walks down the columns of Q.
    k      = index - first_tap(p, PhaseRho, 1'b0);
    column = k / m;
    row    = 0;
    rest   = k % m;
    for (int i = 0; i < n0; i++) begin
      if (row == i && rest >= q_block_weight(p, i, column)) begin
        rest -= q_block_weight(p, i, column);
        row++;
      end
    end
    return nth_tap(k, m, n0 * m, 8'(n0 * dv + row * m + q_weight_before(p, row, column) + rest), 2'(row));
  endfunction
endpackage
