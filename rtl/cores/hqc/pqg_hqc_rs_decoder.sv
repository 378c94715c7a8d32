// SPDX-License-Identifier: Apache-2.0
// Decodes a Reed-Solomon codeword: n1 bytes in, the k bytes of the message out. With more than δ wrong bytes any
// message may come out.
//
// Three multipliers work in passes, one coefficient a cycle:
//   - a pass for each byte adds it to the syndromes S;
//   - 2δ + 1 passes of Berlekamp-Massey, without inversions, each update the locator σ and sum the next discrepancy;
//   - a pass for each message position X divides σ by 1 + Xx. If nothing remains, the byte is wrong by
//     Σ q_i S_(δ-i) / Σ q_i X^(δ-i), for the quotient q. The first sum is formed like a discrepancy,
//     so no evaluator polynomial is needed.
// Timing: 2δ + 1 cycles for each byte in, then δ + 3 for each of the 2δ + 1 + k passes, and 9 more,
//         whatever the data.
// Stalls: it rests while a word waits to be taken.
// Secrets: clear_i wipes it if held while wipe_addr_i visits every address.
module pqg_hqc_rs_decoder #(
  parameter  int LEVEL     = 1,
  localparam int SyndromeW = $clog2(2 * pqg_hqc_pkg::correctable(LEVEL))
) (
  input  logic                 clk_i,
  input  logic                 clear_i,
  input  logic [SyndromeW-1:0] wipe_addr_i,
  input  logic [7:0]           in_data_i,
  input  logic                 in_valid_i,
  output logic                 in_ready_o,
  output logic [63:0]          out_data_o,
  output logic                 out_valid_o,
  input  logic                 out_ready_i
);
  localparam int Delta    = pqg_hqc_pkg::correctable(LEVEL);
  localparam int Symbols  = pqg_hqc_pkg::symbols(LEVEL);
  localparam int DegreeW  = $clog2(Delta + 1);
  localparam int MessageW = $clog2(pqg_hqc_pkg::message_bytes(LEVEL));
  localparam int StepW    = $clog2(2 * Delta + 1);
  localparam int PassW    = $clog2(Symbols);

  localparam logic [7:0]      FirstMessagePower = pqg_hqc_pkg::alpha_to(2 * Delta);
  localparam logic [7:0][7:0] Squares           = pqg_hqc_pkg::basis_squares();

  typedef enum logic [1:0] {StSyndromes, StLocate, StCorrect} state_e;

  // ---- Passes and their steps. Coefficient i is read in step i, multiplied in step i + 1 and summed in step i + 2.

  state_e                  state_q;
  logic [PassW-1:0]        pass_q;  // the byte's position, or the number of the discrepancy
  logic [StepW-1:0]        step_q;
  logic [2:1][DegreeW-1:0] degree_q;
  logic [2:1]              term_q;
  logic [7:0]              power_q;           // α to the byte's position
  logic                    opens_q, first_q;  // step 0, and pass 0
  logic                    receiving, locating, correcting, works, closes, last_pass;

  assign receiving  = state_q == StSyndromes;
  assign locating   = state_q == StLocate;
  assign correcting = state_q == StCorrect;
  assign in_ready_o = receiving && opens_q && !out_valid_o;
  assign works      = !out_valid_o && (!receiving || !opens_q || in_valid_i);
  assign closes     = step_q == StepW'(receiving ? 2 * Delta : Delta + 2);
  assign last_pass  = pass_q == PassW'(locating ? 2 * Delta : Symbols - 1);

  always_ff @(posedge clk_i) begin
    if (clear_i || (works && closes)) step_q <= '0;
    else if (works) step_q <= step_q + 1'b1;

    if (clear_i) begin
      state_q  <= StSyndromes;
      pass_q   <= '0;
      power_q  <= 8'd1;
      opens_q  <= 1'b1;
      first_q  <= 1'b1;
      degree_q <= '0;
      term_q   <= '0;
    end else if (works) begin
      opens_q  <= closes;
      degree_q <= {degree_q[1], DegreeW'(step_q)};
      term_q   <= {term_q[1], !receiving && step_q <= StepW'(Delta)};
      if (closes) begin
        first_q <= last_pass && !locating;
        if (!last_pass) begin
          pass_q  <= pass_q + 1'b1;
          power_q <= pqg_hqc_pkg::times(power_q, pqg_hqc_pkg::Alpha);
        end else if (locating) begin  // pass_q is at the first message position already
          state_q <= StCorrect;
          power_q <= FirstMessagePower;
        end else begin
          state_q <= receiving ? StLocate : StSyndromes;
          pass_q  <= '0;
          power_q <= 8'd1;
        end
      end
    end
  end

  // ---- The multipliers: left and right for the two terms of σ's update, or for the quotient and its value at X.

  logic [7:0]           left_q, right_q, left_factor_q, right_factor_q, left_product, right_product;
  logic [7:0]           coefficient_q, syndrome_q, summand, sum_q;
  logic [7:0]           locator, helper, syndrome;
  logic [PassW:0]       syndrome_index_q;  // negative before the first syndrome
  logic [SyndromeW+1:0] room_q;            // the discrepancy's number, less twice σ's length; signed
  logic                 lengthens_q, lengthens, initialises;

  assign initialises = locating && first_q;
  assign lengthens   = sum_q != '0 && !room_q[SyndromeW+1];

  pqg_gf_scale #(.BITS(8), .ENCODING(pqg_hqc_pkg::Field)) u_left (
    .scalar_i(left_factor_q), .vector_i(left_q), .product_o(left_product)
  );
  pqg_gf_scale #(.BITS(8), .ENCODING(pqg_hqc_pkg::Field)) u_right (
    .scalar_i(right_factor_q), .vector_i(right_q), .product_o(right_product)
  );
  pqg_gf_scale #(.BITS(8), .ENCODING(pqg_hqc_pkg::Field)) u_summand (
    .scalar_i(syndrome_q), .vector_i(coefficient_q), .product_o(summand)
  );

  pqg_wiped_ram #(.WIDTH(8), .DEPTH(1 << SyndromeW), .STYLE("distributed"), .LATENCY(0)) u_syndromes (
    .clk_i, .clear_i, .wipe_addr_i, .we_i(works && receiving && !opens_q), .waddr_i(syndrome_index_q[SyndromeW-1:0]),
    .wdata_i(left_product ^ (first_q ? '0 : syndrome)),
    .re_i(1'b1), .raddr_i(syndrome_index_q[SyndromeW-1:0]), .rdata_o(syndrome)
  );
  pqg_wiped_ram #(.WIDTH(8), .DEPTH(1 << DegreeW), .STYLE("distributed"), .LATENCY(0)) u_locator (
    .clk_i, .clear_i, .wipe_addr_i(wipe_addr_i[DegreeW-1:0]), .we_i(works && locating && term_q[2]),
    .waddr_i(degree_q[2]), .wdata_i(coefficient_q), .re_i(1'b1), .raddr_i(step_q[DegreeW-1:0]), .rdata_o(locator)
  );
  // The locator before its last lengthening, times a power of x. It is read one coefficient behind σ.
  pqg_wiped_ram #(.WIDTH(8), .DEPTH(1 << DegreeW), .STYLE("distributed"), .LATENCY(0)) u_helper (
    .clk_i, .clear_i, .wipe_addr_i(wipe_addr_i[DegreeW-1:0]), .we_i(works && locating && term_q[1]),
    .waddr_i(degree_q[1]), .wdata_i(lengthens_q ? left_q : right_q),
    .re_i(1'b1), .raddr_i(degree_q[1]), .rdata_o(helper)
  );

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      left_q           <= '0;
      left_factor_q    <= '0;
      right_factor_q   <= '0;
      lengthens_q      <= 1'b0;
      room_q           <= '0;
      coefficient_q    <= '0;
      syndrome_index_q <= '0;
    end else if (works) begin
      if (initialises) left_q <= 8'(opens_q);
      else if (opens_q) left_q <= receiving ? in_data_i : locator;
      else left_q <= (receiving ? '0 : locator) ^ (locating ? '0 : left_product);

      coefficient_q    <= locating ? left_product ^ right_product : left_q;
      syndrome_index_q <= receiving ? (PassW + 1)'(step_q)
                                    : (locating ? {1'b0, pass_q} : (PassW + 1)'(Delta - 1)) - (PassW + 1)'(step_q);

      // Pass 0 sets σ and the helper to 1. It finds power_q at 1, and counts as a lengthening.
      if (opens_q && (!locating || first_q)) begin
        left_factor_q  <= power_q;
        right_factor_q <= power_q;
        lengthens_q    <= 1'b1;
        room_q         <= '0;
      end else if (opens_q) begin
        left_factor_q  <= lengthens_q ? right_factor_q : left_factor_q;
        right_factor_q <= sum_q;
        lengthens_q    <= lengthens;
        room_q         <= lengthens ? ~room_q : room_q + 1'b1;
      end
    end

    if (clear_i || (works && (opens_q || initialises))) right_q <= '0;
    else if (works) right_q <= locating ? helper : right_product ^ left_q;

    if (clear_i || (works && syndrome_index_q[PassW])) syndrome_q <= '0;
    else if (works) syndrome_q <= syndrome;

    if (clear_i || (works && !term_q[2])) sum_q <= '0;
    else if (works) sum_q <= sum_q ^ summand;
  end

  // ---- The corrected byte, behind the next pass. To divide by d is to multiply by d^2, d^4, ... and d^128.

  function automatic logic [7:0] squared(logic [7:0] element);
    logic [7:0] square = '0;
    for (int i = 0; i < 8; i++) square ^= Squares[i] & {8{element[i]}};
    return square;
  endfunction

  logic [7:0] received, received_q, divisor_q, error_q, scaled;
  logic [8:0] since_q;  // one-hot: the cycles since a pass of StCorrect closed
  logic [2:0] bytes_q;
  logic       divides;

  assign divides = works && correcting && closes;

  // Every byte is written, and the last k stay.
  pqg_wiped_ram #(.WIDTH(8), .DEPTH(1 << MessageW), .STYLE("distributed"), .LATENCY(0)) u_received (
    .clk_i, .clear_i, .wipe_addr_i(wipe_addr_i[MessageW-1:0]), .we_i(in_valid_i && in_ready_o),
    .waddr_i(pass_q[MessageW-1:0]), .wdata_i(in_data_i), .re_i(1'b1), .raddr_i(pass_q[MessageW-1:0]), .rdata_o(received)
  );
  pqg_gf_scale #(.BITS(8), .ENCODING(pqg_hqc_pkg::Field)) u_error (
    .scalar_i(divisor_q), .vector_i(error_q), .product_o(scaled)
  );

  always_ff @(posedge clk_i) begin
    // Zero where σ's division leaves a remainder, which makes the error zero, and zero at rest.
    if (clear_i || since_q[8] || (divides && coefficient_q != '0)) divisor_q <= '0;
    else divisor_q <= divides ? right_q : squared(divisor_q);

    if (clear_i) begin
      since_q     <= '0;
      received_q  <= '0;
      error_q     <= '0;
      out_data_o  <= '0;
      out_valid_o <= 1'b0;
      bytes_q     <= '0;
    end else begin
      since_q <= {since_q[7:0], divides};
      error_q <= since_q[0] ? sum_q : scaled;
      if (divides) received_q <= received;
      if (since_q[8]) begin
        out_data_o  <= {received_q ^ error_q, out_data_o[63:8]};
        out_valid_o <= bytes_q == 3'd7;
        bytes_q     <= bytes_q + 3'd1;
      end else if (out_ready_i) begin
        out_valid_o <= 1'b0;
      end
    end
  end
endmodule
