// SPDX-License-Identifier: Apache-2.0
// A plain testbench for an exported core, to copy and adapt: it drives the common ports with three small tasks.
// It multiplies two random polynomials on lac-128, stalling at random, and compares with the schoolbook product.
//
//   $ pqgates export lac-128 -o lac
//   $ verilator --binary -F lac/files.f examples/testbench/lac_tb.sv --top-module lac_tb
//   $ obj_dir/Vlac_tb
//
// The tasks change inputs on the falling edge, and sample just before the rising one.
module lac_tb;
  localparam int N = 512, Weight = 256, Q = 251;

  typedef byte unsigned packet_t[$];
  typedef enum {Public, Secret} stream_e;

  logic        clk_i = 1'b0, rst_ni = 1'b0, zeroize_i = 1'b0, idle_o;
  logic [7:0]  cmd_data_i = '0, status_data_o;
  logic        cmd_valid_i = 1'b0, cmd_ready_o, status_valid_o, status_ready_i = 1'b0;
  logic [63:0] data = '0, pdo_data_o, sdo_data_o;
  logic [7:0]  keep = '0, pdo_keep_o, sdo_keep_o;
  logic        last = 1'b0, pdi_valid_i = 1'b0, pdi_ready_o, sdi_valid_i = 1'b0, sdi_ready_o;
  logic        pdo_last_o, pdo_valid_o, sdo_last_o, sdo_valid_o, sdo_ready_i = 1'b0;
  logic [31:0] rdi_req_data_o;
  logic        rdi_req_valid_o, rdi_ready_o;

  // MULTIPLY needs no randomness and has no public result.
  pqg_lac_128 dut (
    .*, .pdi_data_i(data), .pdi_keep_i(keep), .pdi_last_i(last), .sdi_data_i(data), .sdi_keep_i(keep),
    .sdi_last_i(last), .pdo_ready_i(1'b1), .rdi_req_ready_i(1'b0),
    .rdi_data_i('0), .rdi_keep_i('0), .rdi_last_i(1'b0), .rdi_valid_i(1'b0)
  );

  always #5 clk_i = !clk_i;

  packet_t    positions, coefficients, product;
  logic [7:0] status;
  int         expected[N];

  task automatic start(logic [7:0] command);
    @(negedge clk_i) {cmd_valid_i, cmd_data_i} = {1'b1, command};
    #4 while (!cmd_ready_o) #10;
    @(negedge clk_i) cmd_valid_i = 1'b0;
  endtask

  // Byte 0 goes in bits 7:0, only the last beat may be partial, and an empty packet is one beat without bytes.
  task automatic send(stream_e stream, packet_t packet);
    for (int sent = 0; sent == 0 || sent < packet.size(); sent += 8) begin
      repeat ($urandom_range(2)) @(negedge clk_i);
      for (int i = 0; i < 8; i++) begin
        keep[i]      = sent + i < packet.size();
        data[8*i+:8] = keep[i] ? packet[sent+i] : 8'd0;
      end
      last = sent + 8 >= packet.size();
      {pdi_valid_i, sdi_valid_i} = {stream == Public, stream == Secret};
      #4 while (!(stream == Public ? pdi_ready_o : sdi_ready_o)) #10;
      @(negedge clk_i) {pdi_valid_i, sdi_valid_i} = '0;
    end
  endtask

  // Every command ends in one status, after its last result.
  task automatic finish();
    bit ended = 1'b0;
    product.delete();
    status_ready_i = 1'b1;
    while (!ended) begin
      sdo_ready_i = 1'($urandom);
      #4;
      for (int i = 0; i < 8; i++) begin
        if (sdo_valid_o && sdo_ready_i && sdo_keep_o[i]) product.push_back(sdo_data_o[8*i+:8]);
      end
      {ended, status} = {status_valid_o, status_data_o};
      @(negedge clk_i);
    end
    {status_ready_i, sdo_ready_i} = '0;
  endtask

  task automatic multiply();
    start(pqg_lac_128_pkg::CmdMultiply);
    send(Secret, positions);
    send(Public, coefficients);
    finish();
  endtask

  initial begin
    for (int i = 0; i < N; i++) begin
      coefficients.push_back(8'($urandom_range(Q - 1)));
      expected[i] = 0;
    end
    // The first half of the positions are the +1 terms and the rest the -1 terms, modulo x^N + 1.
    for (int term = 0; term < Weight; term++) begin
      automatic int position = $urandom_range(N - 1);
      positions.push_back(position[7:0]);
      positions.push_back(position[15:8]);
      for (int i = 0; i < N; i++) begin
        automatic int sign = (term < Weight / 2) == (position + i < N) ? 1 : Q - 1;
        expected[(position+i)%N] = (expected[(position+i)%N] + sign * coefficients[i]) % Q;
      end
    end

    @(negedge clk_i);
    @(negedge clk_i) rst_ni = 1'b1;
    multiply();  // the command waits for the wipe that follows a reset
    if (status != pqg_lac_128_pkg::StatusDone || product.size() != N) $fatal(1, "status %h", status);
    foreach (expected[i]) if (int'(product[i]) != expected[i]) $fatal(1, "coefficient %0d is wrong", i);

    void'(coefficients.pop_back());
    multiply();
    if (status != pqg_lac_128_pkg::StatusBadLength) $fatal(1, "status %h for a short operand", status);

    $display("PASS: the product is right, and a short operand is refused");
    $finish;
  end

  initial #1_000_000 $fatal(1, "no status");
endmodule
