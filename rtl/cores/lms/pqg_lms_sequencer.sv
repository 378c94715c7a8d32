// SPDX-License-Identifier: Apache-2.0
// The program of both commands, as one move of a word at a time. A signature's layout follows from its key alone,
// so the program runs ahead of the hash, and itself waits only for the intake and for digits.
//
// Each chain's end replaces its start in the store, and is written only after the next chain's first step has been
// issued. So the hash has its next block before it finishes the last.
//
// Timing: a move lasts until advance_i. head_o holds for a node's moves after ToHashNumber, which outlasts the mover.
module pqg_lms_sequencer #(
  parameter bit WHOLE_CHAINS = 1'b0  // the hash takes a chain's first step, and runs the others by itself
) (
  input  logic                  clk_i,
  input  logic                  clear_i,  // the program starts when it falls
  input  logic                  loads_i,  // LOAD_PK; otherwise VERIFY
  input  pqg_lms_pkg::types_t   types_i,
  input  pqg_lms_pkg::level_t   last_level_i,
  output logic                  odd_level_o,
  output logic                  is_last_level_o,

  output logic                  intake_o,
  input  logic                  intake_done_i,
  input  pqg_lms_pkg::address_t lower_key_at_i,

  input  logic                  advance_i,
  output pqg_lms_pkg::move_t    move_o,
  output pqg_lms_pkg::address_t source_o,
  output pqg_lms_pkg::head_t    head_o,
  input  pqg_lms_pkg::sink_e    sink_i,  // an earlier move, as it arrives
  input  pqg_lms_pkg::word_t    word_i,
  input  logic [2:0]            target_i
);
  localparam logic [15:0] ChainEndsTag = 16'h8080, DigestTag = 16'h8181, LeafTag = 16'h8282, NodeTag = 16'h8383;
  localparam int NumberW = pqg_lms_pkg::TallestTree + 1;

  typedef pqg_lms_pkg::address_t address_t;

  typedef enum logic [4:0] {
    StStart, StKeyFields, StIntake, StSignatureFields,
    StIdentifier, StNumber, StStoredNode, StResult, StMessage, StLowerKey, StEndHash,  // the parts of a hash
    StKeepDigest, StDigit, StKeepChainEnd, StNextStep, StNextChain, StTreeType, StClimb, StRoot, StVerdict
  } state_e;

  typedef enum logic [2:0] {JobDigest, JobFirstStep, JobStep, JobChainEnds, JobLeaf, JobNode} job_e;

  state_e             state_q, state_d;
  job_e               job_q;
  logic [2:0]         level_q;
  address_t           pointer_q, target_q, chain_at_q, first_chain;
  logic [NumberW-1:0] number_q, first_leaf;
  logic [8:0]         chain_q;
  logic [7:0]         step_q, digit;
  logic [3:0]         word_q, node_words, run_words;
  logic               run_ends_q, last_chain_q, last_node_q, last_step_q, end_is_due_q, is_right_child_q, at_root_q;
  logic               skips, last_digit, has_digit, is_run, walks;

  pqg_lms_digits u_digits (
    .clk_i, .long_nodes_i(types_i.long_nodes), .log_w_i(types_i.log_w), .write_i(sink_i == pqg_lms_pkg::ToDigits),
    .index_i(target_i), .word_i, .digit_o(digit), .largest_o(skips), .last_o(last_digit), .valid_o(has_digit),
    .ready_i(advance_i && state_q == StDigit)
  );

  assign intake_o    = state_q == StIntake;
  assign odd_level_o = level_q[0];
  assign node_words  = 4'(pqg_lms_pkg::node_words(types_i.long_nodes));
  assign first_chain = address_t'(3 + pqg_lms_pkg::node_words(types_i.long_nodes)) + address_t'(level_q[0]);
  assign first_leaf  = NumberW'(1) << pqg_lms_pkg::HeightStep << pqg_lms_pkg::HeightStep * types_i.height;

  always_comb begin
    head_o.number = number_q;
    head_o.step   = step_q;
    case (job_q)
      JobDigest:    head_o.tag = DigestTag;
      JobChainEnds: head_o.tag = ChainEndsTag;
      JobLeaf:      head_o.tag = LeafTag;
      JobNode:      head_o.tag = NodeTag;
      default:      head_o.tag = 16'(chain_q);
    endcase
  end

  // ---- Each state's move, and its successor. A run is a state that moves run_words words, three or more.

  always_comb begin
    move_o         = '{sink: pqg_lms_pkg::ToNothing, target: target_q, default: '0};
    move_o.is_step = job_q inside {JobFirstStep, JobStep};
    source_o       = pointer_q;
    state_d        = state_q;
    is_run         = 1'b0;
    run_words      = node_words;
    walks          = 1'b0;
    case (state_q)
      StStart: state_d = loads_i ? StIntake : StKeyFields;
      StKeyFields: begin
        {is_run, run_words} = {1'b1, 4'(pqg_lms_pkg::IdentifierAt)};
        source_o            = pqg_lms_pkg::key_address(level_q, word_q);
        move_o.from.store   = loads_i || word_q[1:0] != '0;
        if (word_q[1]) move_o.sink = pqg_lms_pkg::ToKeyChainType;
        else if (word_q[0]) move_o.sink = pqg_lms_pkg::ToKeyTreeType;
        else if (loads_i) move_o.sink = pqg_lms_pkg::ToLevels;
        if (run_ends_q) state_d = loads_i ? StVerdict : StIntake;
      end
      StIntake: if (intake_done_i) state_d = loads_i ? StKeyFields : StSignatureFields;
      StSignatureFields: begin
        {is_run, run_words, walks} = {1'b1, 4'd3, 1'b1};
        move_o.from.store          = 1'b1;
        if (word_q[1]) move_o.sink = pqg_lms_pkg::ToChainType;
        else if (word_q[0]) move_o.sink = pqg_lms_pkg::ToLeaf;
        else if (level_q == '0) move_o.sink = pqg_lms_pkg::ToCount;
        if (run_ends_q) state_d = StIdentifier;
      end
      StIdentifier: begin
        {is_run, run_words} = {1'b1, 4'(pqg_lms_pkg::RootAt - pqg_lms_pkg::IdentifierAt)};
        source_o            = pqg_lms_pkg::key_address(level_q, 4'(pqg_lms_pkg::IdentifierAt) + word_q);
        move_o.from.store   = 1'b1;
        move_o.sink         = pqg_lms_pkg::ToHashIdentifier;
        if (run_ends_q) state_d = StNumber;
      end
      StNumber: begin
        move_o.sink = pqg_lms_pkg::ToHashNumber;
        state_d = job_q inside {JobStep, JobLeaf} || (job_q == JobNode && !is_right_child_q) ? StResult : StStoredNode;
      end
      StStoredNode: begin
        {is_run, walks}   = '1;
        move_o.from.store = 1'b1;
        move_o.sink       = pqg_lms_pkg::ToHashBody;
        if (run_ends_q) begin
          if (job_q == JobDigest) state_d = is_last_level_o ? StMessage : StLowerKey;
          else if (job_q == JobNode && is_right_child_q) state_d = StResult;
          else if (job_q != JobChainEnds || last_node_q) state_d = StEndHash;
        end
      end
      StResult: begin
        is_run             = 1'b1;
        move_o.from.result = 1'b1;
        move_o.sink        = pqg_lms_pkg::ToHashBody;
        if (run_ends_q) state_d = job_q == JobNode && !is_right_child_q ? StStoredNode : StEndHash;
      end
      StMessage: begin
        move_o.from.message = 1'b1;
        move_o.sink         = pqg_lms_pkg::ToHashBody;
        state_d             = StEndHash;
      end
      StLowerKey: begin
        {is_run, run_words, walks} = {1'b1, 4'(pqg_lms_pkg::lower_key_words(types_i.long_nodes)), 1'b1};
        move_o.from.store          = 1'b1;
        move_o.sink                = pqg_lms_pkg::ToHashBody;
        move_o.writes              = 1'b1;
        if (run_ends_q) state_d = StEndHash;
      end
      StEndHash: begin
        move_o.from.padding = !(job_q == JobDigest && is_last_level_o);
        move_o.sink         = pqg_lms_pkg::ToHashEnd;
        case (job_q)
          JobDigest:    state_d = StKeepDigest;
          JobFirstStep: state_d = end_is_due_q ? StKeepChainEnd : StNextStep;
          JobStep:      state_d = StNextStep;
          JobChainEnds: state_d = StTreeType;
          default:      state_d = at_root_q ? StRoot : StClimb;
        endcase
      end
      StKeepDigest: begin
        is_run             = 1'b1;
        move_o.from.result = 1'b1;
        move_o.sink        = pqg_lms_pkg::ToDigits;
        if (run_ends_q) state_d = StDigit;
      end
      StDigit: if (has_digit) state_d = skips ? StNextChain : StIdentifier;
      StKeepChainEnd: begin
        is_run             = 1'b1;
        move_o.from.result = 1'b1;
        move_o.writes      = 1'b1;
        if (run_ends_q) state_d = job_q == JobChainEnds ? StIdentifier : StNextStep;
      end
      StNextStep: state_d = WHOLE_CHAINS || last_step_q ? StNextChain : StIdentifier;
      // An end is always due by then: if no digit of the digest needs a step, the checksum is 0, and that does.
      StNextChain: state_d = last_chain_q ? StKeepChainEnd : StDigit;
      StTreeType: begin
        walks             = 1'b1;
        move_o.from.store = 1'b1;
        move_o.sink       = pqg_lms_pkg::ToTreeType;
        state_d           = StIdentifier;
      end
      StClimb: state_d = StIdentifier;
      StRoot: begin
        is_run             = 1'b1;
        source_o           = pqg_lms_pkg::key_address(level_q, 4'(pqg_lms_pkg::RootAt) + word_q);
        move_o.from.store  = 1'b1;
        move_o.from.result = 1'b1;
        move_o.sink        = pqg_lms_pkg::ToRoot;
        if (run_ends_q) state_d = is_last_level_o ? StVerdict : StKeyFields;
      end
      default: move_o.sink = pqg_lms_pkg::ToVerdict;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      state_q    <= StStart;
      word_q     <= '0;
      run_ends_q <= 1'b0;
      level_q    <= '0;
    end else if (advance_i) begin
      state_q    <= state_d;
      word_q     <= is_run && !run_ends_q ? word_q + 1'b1 : '0;
      run_ends_q <= word_q == run_words - 4'd2;
      if (state_q == StRoot && run_ends_q) level_q <= level_q + 1'b1;
    end
  end

  // ---- Where the program stands. Each flag is read some moves after its counter has changed.

  always_ff @(posedge clk_i) begin
    is_last_level_o <= level_q == last_level_i;
    last_node_q     <= chain_q == 9'd1;
    last_step_q     <= {step_q[7:1], !step_q[0]} == pqg_lms_pkg::chain_end(types_i.log_w);
    at_root_q       <= number_q[NumberW-1:1] == '0;

    if (advance_i) begin
      if (walks) pointer_q <= pointer_q + 1'b1;
      if (move_o.writes || state_q == StKeepDigest) target_q <= target_q + 1'b1;
      case (state_q)
        StIntake: begin
          job_q        <= JobDigest;
          pointer_q    <= address_t'(level_q[0]);
          target_q     <= pqg_lms_pkg::key_address(level_q + 1'b1, 4'(pqg_lms_pkg::TypesAt));
          chain_q      <= '0;
          end_is_due_q <= 1'b0;
        end
        StStoredNode: begin
          if (run_ends_q && job_q == JobDigest) pointer_q <= lower_key_at_i;
          if (run_ends_q && job_q == JobChainEnds) chain_q <= chain_q - 1'b1;
        end
        StEndHash: begin
          if (job_q == JobDigest) {pointer_q, target_q} <= {first_chain, address_t'(0)};
        end
        StDigit: begin
          job_q        <= JobFirstStep;
          step_q       <= digit;
          last_chain_q <= last_digit;
          chain_at_q   <= pointer_q;
          if (has_digit && skips) pointer_q <= pointer_q + address_t'(node_words);
        end
        StNextStep: begin
          job_q        <= JobStep;
          step_q       <= step_q + 1'b1;
          target_q     <= chain_at_q;
          end_is_due_q <= 1'b1;
        end
        StNextChain: begin
          chain_q <= chain_q + 1'b1;
          if (last_chain_q) {job_q, pointer_q} <= {JobChainEnds, first_chain};
        end
        StTreeType: begin
          job_q    <= JobLeaf;
          number_q <= number_q | first_leaf;
        end
        StClimb: begin
          job_q                        <= JobNode;
          {number_q, is_right_child_q} <= {1'b0, number_q};
        end
        default: ;
      endcase
    end
    if (sink_i == pqg_lms_pkg::ToLeaf) number_q <= NumberW'(pqg_lms_pkg::swap_bytes(word_i));
  end
endmodule
