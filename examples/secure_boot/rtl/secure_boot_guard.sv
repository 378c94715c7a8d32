// SPDX-License-Identifier: Apache-2.0
// Guards all that outlasts the power: the version floor, the keys' revocation and the flash. The ROM records which
// image it starts, and the first instruction from outside the ROM locks that record. Until the next reset, firmware:
// - changes nothing before it has confirmed that it works. An image on trial that does not confirm in time, or halts,
//   is reset, and the ROM then falls back;
// - raises the floor only by confirming, and only to the version that the ROM checked;
// - cannot revoke the key that signed it;
// - cannot write its own slot, apart from its mark of confirmation.
// So whatever the firmware does, the image that is running can start again. software/soc.h describes the registers.
module secure_boot_guard #(
  parameter int unsigned TRIAL_CYCLES = 500_000_000
) (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic        left_rom_i,
  input  logic        halted_i,
  output logic        locked_o,
  output logic        on_trial_o,
  output logic        restart_o,

  input  logic        store_i,  // of a whole word; never during a reset
  input  logic [4:2]  addr_i,
  input  logic [31:0] wdata_i,
  output logic [31:0] rdata_o,

  input  logic [31:0] floor_i,
  output logic        raise_floor_o,
  output logic [31:0] new_floor_o,
  input  logic [3:0]  revoked_i,
  output logic [3:0]  revoke_o,
  output logic        flash_erase_o,
  output logic        flash_program_o,
  output logic [22:2] flash_addr_o,
  output logic [31:0] flash_word_o,
  input  logic        flash_busy_i
);
  typedef enum logic [4:2] {Floor, Revoked, Version, Running, Command, FlashAddress, FlashWord} register_e;

  typedef struct packed {
    logic       on_trial;
    logic       slot;
    logic [3:0] keys;  // the fuses that hold its key's hash
  } running_t;

  // Words that a stray store is unlikely to hold. The low bits of Revoke name the keys.
  localparam logic [31:0] Confirm = "GOOD", Restart = "BOOT", Erase = "WIPE", Revoke = {"KEY", 8'd0};
  localparam logic [21:2] ConfirmedMark = 20'd2;  // its word in a slot

  running_t    running_q;
  logic [31:0] version_q, trial_left_q;
  logic        confirmed_q, commanded, confirms, revokes, may_write_slot, marks_itself;

  assign commanded = store_i && addr_i == Command;
  assign confirms  = commanded && wdata_i == Confirm && locked_o;
  assign revokes   = commanded && wdata_i[31:4] == Revoke[31:4] && confirmed_q;

  assign raise_floor_o = confirms && version_q > floor_i;
  assign new_floor_o   = version_q;
  assign revoke_o      = revokes ? wdata_i[3:0] & ~running_q.keys : '0;

  assign may_write_slot  = !locked_o || (confirmed_q && flash_addr_o[22] != running_q.slot);
  assign marks_itself    = confirmed_q && flash_addr_o[21:2] == ConfirmedMark;
  assign flash_erase_o   = commanded && wdata_i == Erase && !flash_busy_i && may_write_slot;
  assign flash_program_o = store_i && addr_i == FlashWord && !flash_busy_i && (may_write_slot || marks_itself);
  assign flash_word_o    = wdata_i;

  assign on_trial_o = locked_o && running_q.on_trial && !confirmed_q;
  assign restart_o  = (commanded && wdata_i == Restart) || (on_trial_o && (halted_i || trial_left_q == '0));

  always_comb begin
    case (addr_i)
      Floor:     rdata_o = floor_i;
      Revoked:   rdata_o = 32'(revoked_i);
      Version:   rdata_o = version_q;
      Running:   rdata_o = 32'(running_q);
      FlashWord: rdata_o = 32'(flash_busy_i);
      default:   rdata_o = '0;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      locked_o     <= 1'b0;
      confirmed_q  <= 1'b0;
      version_q    <= '0;
      running_q    <= '0;
      trial_left_q <= TRIAL_CYCLES;
      flash_addr_o <= '0;
    end else begin
      if (left_rom_i) locked_o <= 1'b1;
      if (confirms) confirmed_q <= 1'b1;
      if (on_trial_o && trial_left_q != '0) trial_left_q <= trial_left_q - 1'b1;
      if (store_i && addr_i == Version && !locked_o) version_q <= wdata_i;
      if (store_i && addr_i == Running && !locked_o) running_q <= wdata_i[$bits(running_t)-1:0];
      if (store_i && addr_i == FlashAddress) flash_addr_o <= wdata_i[22:2];
    end
  end
endmodule
