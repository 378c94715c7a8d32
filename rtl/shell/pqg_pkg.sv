// The interface that every core shares: command and status codes, and how packets are measured.
package pqg_pkg;
  typedef enum logic [7:0] {
    CmdLoadPk   = 8'd1,
    CmdLoadSk   = 8'd2,
    CmdKeygen   = 8'd3,
    CmdSign     = 8'd4,
    CmdVerify   = 8'd5,
    CmdEncaps   = 8'd6,
    CmdDecaps   = 8'd7,
    CmdEncrypt  = 8'd8,
    CmdDecrypt  = 8'd9,
    CmdMultiply = 8'd16,
    CmdDecode   = 8'd17
  } cmd_e;

  // The three verdicts are at least four bit flips apart.
  typedef enum logic [7:0] {
    StatusUnknownCommand = 8'h01,
    StatusNoKey          = 8'h02,
    StatusBadLength      = 8'h03,
    StatusBadKey         = 8'h04,
    StatusFailed         = 8'h05,
    StatusAborted        = 8'h06,
    StatusDone           = 8'h3C,
    StatusRejected       = 8'h5A,
    StatusAccepted       = 8'hA5
  } status_e;

  // One beat of an input packet, as pqg_shell hands it to a core.
  typedef struct packed {
    logic [63:0] data;   // zero beyond `bytes`
    logic [3:0]  bytes;  // 0 to 8
    logic        last;
    logic        bad;    // this beat shows that the packet is not of the expected length
  } beat_t;

  // A packet's length in the form that needs no arithmetic to check.
  typedef struct packed {
    logic [23:0] final_beat;
    logic [7:0]  final_keep;
  } length_t;

  // Requires bytes >= 1. Call it on constants and select among the results.
  function automatic length_t length_of(int bytes);
    return {24'((bytes - 1) >> 3), 8'hFF >> (-bytes & 7)};
  endfunction

  // The number of bytes in a beat.
  function automatic logic [3:0] kept(logic [7:0] keep);
    logic [3:0] bytes = 4'd0;
    for (int i = 0; i < 8; i++) if (keep[i]) bytes = 4'(i + 1);
    return bytes;
  endfunction

  // OR these together for pqg_shell's COMMANDS.
  function automatic logic [31:0] supports(cmd_e command);
    return 32'd1 << command;
  endfunction

  function automatic logic [1:0] pdi_packets(logic [7:0] command);
    case (command)
      CmdVerify: return 2'd2;
      CmdLoadPk, CmdSign, CmdDecrypt, CmdMultiply, CmdDecode: return 2'd1;
      default: return 2'd0;
    endcase
  endfunction

  function automatic logic has_sdi_packet(logic [7:0] command);
    return command == CmdLoadSk || command == CmdEncrypt || command == CmdMultiply;
  endfunction

  // Users' own cores may call these by their released names. The library calls pqg_size_pkg.
  function automatic int index_bits(int count);
    return pqg_size_pkg::index_bits(count);
  endfunction

  function automatic int ceil_div(int dividend, int divisor);
    return pqg_size_pkg::ceil_div(dividend, divisor);
  endfunction

  function automatic int max(int a, int b);
    return pqg_size_pkg::max(a, b);
  endfunction
endpackage
