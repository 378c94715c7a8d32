// SPDX-License-Identifier: Apache-2.0
// How a multivariate key is laid out in pqg_mq_key, and how pqg_mq_engine walks over it.
//
// A key is a list of entries. An entry is SIZE elements that are multiplied by the same scalar: one monomial's
// coefficient in SIZE polynomials, say. A line of the key RAM has an entry for each lane, or zero where there is none.
// The variables are cut into chunks, a variable for each lane. The first chunk starts with `pad` empty places, so that
// the vinegar ends with a chunk. An entry has a `row`, and a `spread` index that runs across the lanes.
//
// A Triangle goes chunk by chunk. A chunk has a line for each variable before it, and then its diagonal: the products
// within it, where line d pairs each lane with the d-th after it, around the chunk. So LANES / 2 + 1 lines suffice.
package pqg_mq_pkg;
  localparam pqg_pkg::offers_t Offers = pqg_pkg::offer(pqg_pkg::CmdLoadPk, .pdi(1))
                                        | pqg_pkg::offer(pqg_pkg::CmdLoadSk, .sdi(1))
                                        | pqg_pkg::offer(pqg_pkg::CmdSign, .pdi(1))
                                        | pqg_pkg::offer(pqg_pkg::CmdVerify, .pdi(2), .verdict(1));

  typedef logic [15:0] line_t;
  typedef logic [8:0] index_t;

  localparam int DeepLag = 2;  // the cycles that a DEEP core adds between a line's address and its data

  typedef struct packed {
    int lanes;
    int pad;
  } grid_t;

  typedef enum logic [2:0] {
    Linear,    // sum += x[spread] * entry
    Triangle,  // sum += x[row] * x[spread] * entry, for spread <= row
    Matrix,    // matrix[spread] += x[row] * entry
    Extra,     // kept in registers, for the core to read
    EndOfKey
  } shape_e;

  // Which of the two indices runs slower in the official bytes, and whether the faster stops or starts at it.
  typedef enum logic [1:0] {ByRow, ByRowToDiagonal, BySpread, BySpreadFromDiagonal} order_e;

  // A stretch of the official bytes. Each pair of indices has one vector. One longer than an entry is cut into parts,
  // `stride` lines apart, and a short last part lies at the top of its entry.
  typedef struct packed {
    shape_e shape;
    order_e order;
    line_t  base;
    line_t  stride;
    index_t outer_first;
    index_t outer_last;
    index_t inner_first;
    index_t inner_last;
    index_t last_part;
    index_t last_byte;  // of the last part
  } section_t;

  // How to cut the next entry from the official bytes.
  typedef struct packed {
    logic   valid;
    logic   key_ends;  // there is no entry left
    index_t last_byte;
  } cut_t;

  // What a pass adds to. Unless it continues, an engine with two banks parks the sum that it replaces.
  typedef enum logic [1:0] {
    Continued,  // the sum, or the matrix, as it stands
    Fresh,      // the initial sum, or a zero matrix
    Resumed     // the parked sum
  } start_e;

  // A run over consecutive lines. A Linear pass gives a sum for each row; a Triangle gives one in all.
  typedef struct packed {
    shape_e shape;
    start_e start;
    logic   shifted;      // add the offsets to the variables
    logic   bank;         // of the matrix
    logic   completes;    // the sums are the last shares of the signature's parts
    logic   single;       // it has one line
    logic   on_diagonal;  // where the first line is, in a Triangle
    logic   on_squares;   // which open a diagonal
    line_t  first_line;
    line_t  last_line;
    line_t  rows_end;     // in a Triangle: the first chunk's last row before its diagonal
    line_t  chunk_end;    // and its last row of all
    index_t first_row;    // in a Triangle the rows go on counting through a chunk's diagonal
    index_t first_chunk;  // of the variables; in a Matrix, of the rows that are added to
    index_t last_chunk;
  } pass_t;

  // What goes through the pipeline beside a line.
  typedef struct packed {
    logic   to_sum;
    logic   to_matrix;
    logic   fresh;
    logic   resumed;
    logic   bank;
    logic   ends_linear_row;
    logic   completes;
    index_t row;
  } tag_t;

  // Where a word that enters pqg_mq_signature belongs.
  typedef enum logic [1:0] {ToSignature, ToVinegar, ToSalt} destination_e;

  // A word of vinegar or salt.
  typedef struct packed {
    destination_e destination;
    logic [63:0]  data;
    logic         last;
  } drawn_t;

  function automatic grid_t grid_of(int lanes, int pad);
    return '{lanes: lanes, pad: pad};
  endfunction

  // The grid in which the first `vinegar` variables end with a chunk.
  function automatic grid_t aligned_grid(int lanes, int vinegar);
    return grid_of(lanes, (lanes - vinegar % lanes) % lanes);
  endfunction

  function automatic int chunk_of(int variable, grid_t grid);
    return (variable + grid.pad) / grid.lanes;
  endfunction

  // The chunks that hold `count` variables from `first` on.
  function automatic int chunks(int first, int count, grid_t grid);
    return chunk_of(first + count - 1, grid) - chunk_of(first, grid) + 1;
  endfunction

  function automatic int variables_before(int chunk, grid_t grid);
    return chunk == 0 ? 0 : chunk * grid.lanes - grid.pad;
  endfunction

  function automatic int chunk_lines(int chunk, grid_t grid);
    return variables_before(chunk, grid) + pqg_size_pkg::min(grid.lanes / 2 + 1, variables_before(chunk + 1, grid));
  endfunction

  function automatic int lines_before(int chunk, grid_t grid);
    int lines = 0;
    for (int c = 0; c < chunk; c++) lines += chunk_lines(c, grid);
    return lines;
  endfunction

  // The lines of a triangle in the first `count` variables.
  function automatic int triangle_lines(int count, grid_t grid);
    return lines_before(chunks(0, count, grid), grid);
  endfunction

  // A Triangle's rows go on counting through the last diagonal.
  function automatic int row_bits(int rows, int lanes);
    return pqg_size_pkg::index_bits(rows + lanes / 2);
  endfunction

  function automatic int part_bits(int length, int size);
    return pqg_size_pkg::index_bits(pqg_size_pkg::ceil_div(length, size));
  endfunction

  // Where element `e` of a vector of `length` lies, once its parts of `size` elements are joined.
  function automatic int place(int e, int length, int size);
    return e < length / size * size ? e : e + size - length % size;
  endfunction

  // The largest of 8, 4, 2 and 1 that divides all the byte counts that were ORed together.
  function automatic int grain(int byte_counts);
    return (byte_counts | 8) & -(byte_counts | 8);
  endfunction

  /* verilator lint_off UNUSEDSIGNAL */  // the fields are narrower than int; pqg_mq_key checks that they suffice

  // A section of single entries. Both ranges are inclusive.
  function automatic section_t entries(shape_e shape, order_e order, int base, int outer_first, int outer_last,
                                       int inner_first, int inner_last, int entry_bytes);
    section_t section = '0;
    section.shape       = shape;
    section.order       = order;
    section.base        = line_t'(base);
    section.outer_first = index_t'(outer_first);
    section.outer_last  = index_t'(outer_last);
    section.inner_first = index_t'(inner_first);
    section.inner_last  = index_t'(inner_last);
    section.last_byte   = index_t'(entry_bytes - 1);
    return section;
  endfunction

  // The same section, with vectors of `bytes` in place of single entries.
  function automatic section_t in_parts(section_t single, int bytes, int stride);
    section_t section     = single;
    int       entry_bytes = int'(single.last_byte) + 1;
    section.stride    = line_t'(stride);
    section.last_part = index_t'((bytes - 1) / entry_bytes);
    section.last_byte = index_t'((bytes - 1) % entry_bytes);
    return section;
  endfunction

  // A matrix stored column by column, to be multiplied by `count` variables from `first` on.
  function automatic section_t columns(int base, int first, int count, int bytes, int entry_bytes, grid_t grid);
    int origin = base - chunk_of(first, grid);
    return in_parts(entries(Linear, BySpread, origin, first, first + count - 1, 0, 0, entry_bytes), bytes,
                    chunks(first, count, grid));
  endfunction

  // A vector for the extra registers, from entry `first` on.
  function automatic section_t extra(int first, int bytes, int entry_bytes);
    return in_parts(entries(Extra, ByRow, first, 0, 0, 0, 0, entry_bytes), bytes, 1);
  endfunction

  function automatic section_t end_of_key();
    return entries(EndOfKey, ByRow, 0, 0, 0, 0, 0, 1);
  endfunction

  function automatic pass_t lines_pass(shape_e shape, start_e start, int first_line, int lines);
    pass_t pass = '0;
    pass.shape      = shape;
    pass.start      = start;
    pass.single     = lines == 1;
    pass.first_line = line_t'(first_line);
    pass.last_line  = line_t'(first_line + lines - 1);
    return pass;
  endfunction

  // Lines `first` to `stop` - 1 of the triangle at `base`. If that is within a diagonal, the last Triangle pass must
  // have stopped there.
  function automatic pass_t triangle_pass(int base, int first, int stop, grid_t grid, start_e start);
    pass_t pass  = lines_pass(Triangle, start, base + first, stop - first);
    int    chunk = 0, row = first;
    while (row >= chunk_lines(chunk, grid)) begin
      row -= chunk_lines(chunk, grid);
      chunk++;
    end
    pass.first_row   = index_t'(row);
    pass.first_chunk = index_t'(chunk);
    pass.rows_end    = line_t'(chunk * grid.lanes - grid.pad - 1);  // below zero in chunk 0, which has no such row
    pass.chunk_end   = line_t'(chunk_lines(chunk, grid) - 1);
    pass.on_diagonal = row >= variables_before(chunk, grid);
    pass.on_squares  = row == variables_before(chunk, grid);
    return pass;
  endfunction

  // Rows `first` to `stop` - 1, of `groups` lines each, of the matrix at `base`. Row 0 starts a new system.
  function automatic pass_t matrix_pass(int base, int first, int stop, int groups, logic bank);
    pass_t pass = lines_pass(Matrix, first == 0 ? Fresh : Continued, base + first * groups, (stop - first) * groups);
    pass.bank       = bank;
    pass.first_row  = index_t'(first);
    pass.last_chunk = index_t'(groups - 1);
    return pass;
  endfunction

  // A pass over `parts` parts of what `columns` laid out.
  function automatic pass_t linear_pass(int base, int parts, int first, int count, grid_t grid, start_e start,
                                        logic shifted);
    pass_t pass = lines_pass(Linear, start, base, parts * chunks(first, count, grid));
    pass.shifted     = shifted;
    pass.first_chunk = index_t'(chunk_of(first, grid));
    pass.last_chunk  = index_t'(chunk_of(first + count - 1, grid));
    return pass;
  endfunction

  /* verilator lint_on UNUSEDSIGNAL */
endpackage
