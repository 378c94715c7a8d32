// Decodes the body of a Falcon signature into N signed coefficients, and checks what follows them.
// A coefficient is a head (sign and seven low bits), a zero for each 128 of its magnitude, and a closing one.
// That is at least nine bits, so a byte closes at most one coefficient and no bit shifter is needed in the loop.
// Timing: a byte a cycle, latency 2, with no stalls.
module pqg_falcon_decompress #(
  parameter int N = 512
) (
  input  logic        clk_i,
  input  logic        clear_i,
  input  logic [7:0]  body_i,
  input  logic        body_valid_i,
  input  logic        ended_i,
  input  logic        unpadded_i,
  output logic        s2_negative_o,
  output logic [10:0] s2_magnitude_o,
  output logic        s2_valid_o,
  output logic        done_o,     // the body has ended with all N coefficients
  output logic        rejected_o  // final two cycles after done_o; both hold until clear_i
);
  localparam int CountW = $clog2(N) + 1;

  // Positions count from a byte's most significant bit. After a closing one at position p, the next head
  // fills the rest of that byte and positions 0 to p of the next one.
  logic [3:0]        start_q;  // where this byte's run of zeros starts: 0 unless it completes a head
  logic [6:0]        previous_q;
  logic [CountW-1:0] count_q;
  logic [3:0]        stop;     // the position of the closing one, or 8
  logic              complete, decodes, closes, ones_follow;

  assign complete = count_q[CountW-1];
  assign decodes  = body_valid_i && !complete;
  assign closes   = decodes && !stop[3];

  always_comb begin
    stop        = 4'd8;
    ones_follow = 1'b0;
    for (int p = 7; p >= 0; p--) begin
      if (body_i[7-p] && 4'(p) >= start_q) begin
        ones_follow = !stop[3];
        stop        = 4'(p);
      end
    end
  end

  // What the latest byte held
  logic [7:0] head_q;
  logic [3:0] run_q;
  logic [4:0] zeros_q, zeros;
  logic       closed_q, ones_follow_q, has_padding_q;
  logic       reject_s3, reject_s4, reject_s5, reject_s6, reject_s7, reject_s8;

  assign zeros = zeros_q + 5'(run_q);

  assign reject_s3 = ended_i && !complete;
  assign reject_s4 = zeros[4];
  assign reject_s5 = s2_valid_o && s2_negative_o && s2_magnitude_o == '0;
  assign reject_s6 = closed_q && complete && ones_follow_q;
  assign reject_s7 = has_padding_q && unpadded_i;
  assign reject_s8 = body_valid_i && complete && body_i != '0;

  always_ff @(posedge clk_i) begin
    ones_follow_q <= ones_follow;
    if (decodes && start_q != 4'd0) head_q <= 8'({previous_q, body_i} >> (4'd8 - start_q));
    if (decodes) previous_q <= body_i[6:0];
    {s2_negative_o, s2_magnitude_o} <= {head_q[7], zeros[3:0], head_q[6:0]};

    if (clear_i) begin
      start_q <= 4'd8;
      {count_q, run_q, zeros_q, closed_q, has_padding_q, s2_valid_o, done_o, rejected_o} <= '0;
    end else begin
      if (decodes) start_q <= closes ? stop + 4'd1 : 4'd0;
      if (closes) count_q <= count_q + 1'b1;
      run_q      <= decodes ? stop - start_q : 4'd0;
      closed_q   <= closes;
      zeros_q    <= closed_q ? 5'd0 : zeros;
      s2_valid_o <= closed_q;
      done_o     <= ended_i && complete;
      if (body_valid_i && complete) has_padding_q <= 1'b1;
      if (reject_s3 || reject_s4 || reject_s5 || reject_s6 || reject_s7 || reject_s8) rejected_o <= 1'b1;
    end
  end
endmodule
