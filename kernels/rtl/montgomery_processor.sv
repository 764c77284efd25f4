// FIOS Montgomery multiplication, and unreduced addition and subtraction, on two multipliers.
//
// A product is one row for each word of b:
//
//   t = (t + a b[row] + m p) / 2^17,  where m = (t[0] + a[0] b[row]) (-1 / p) mod 2^17
//
// A row sends one column into the pipeline in each cycle, then leaves two cycles free: one for its
// last carry, and both so that the second multiplier can find the next m. t stays below a + p.
// A sum or a difference is a single row that is not shifted: t = a 1 + (b or ~b + 1) + m p mod R,
// with m = 4 for SUB and otherwise 0.
//
//   stage  0  the column addresses a, b and t
//          1  their words go to the first multiplier
//          3  a[j] b[row] comes out, and t[j] is added
//          4  in column 0, that sum and -1 / p go to the second multiplier
//          6  m comes out; in every column, m and p[j] go in
//          8  m p[j] comes out, and is added
//          9  the carry is added
//         10  the word is written to t
//
// Column 1 gives t[0], which the next row reads words + 2 cycles after this one did. So a number
// needs at least 10 words. The result is read like one more row, while the last is still in flight.
`include "core.svh"

module montgomery_processor (
    input logic   clock,
    input logic   reset,
    input index_t last_word,

    // The operands arrive one word in each cycle, and the operation starts behind the first.
    input logic       load,
    input operation_t load_operation,
    input index_t     load_index,
    input word_t      load_a,
    input word_t      load_b,

    // Once `busy` is low the result may be read, from word 0 up. A read takes one cycle.
    output logic   busy,
    input  index_t result_index,
    output word_t  result
);
  localparam int WIDE = 2 * WORD_BITS;

  logic start, load_prime, multiplying, subtracting, offsetting;
  word_t prime_inverse;

  assign load_prime = load && load_operation == SET_PRIME;
  assign start = load && !load_prime && load_index == 0;

  always_ff @(posedge clock) begin
    if (load_prime && load_index == 0) prime_inverse <= load_b;
    if (start) begin
      multiplying <= load_operation == MUL;
      subtracting <= load_operation == SUB || load_operation == SUB_EXACT;
      offsetting  <= load_operation == SUB;
    end
  end

  // Stage 0. Bit n of a flag describes what is in stage n.
  index_t row, column;
  logic [10:0] is_column, is_first, is_carry;
  logic first_row, next_row;

  assign next_row = is_carry[1] && multiplying && row != last_word;

  always_ff @(posedge clock) begin
    is_first  <= {is_first[9:0], start || next_row};
    is_column <= {is_column[9:0], start || next_row || is_column[0] && column != last_word};
    is_carry  <= {is_carry[9:0], is_column[0] && column == last_word};
    column    <= start || next_row ? '0 : column + 1'b1;
    if (start) row <= '0;
    else if (next_row) row <= row + 1'b1;
    first_row <= row == 0;
    if (start) busy <= 1'b1;
    else if (is_carry[1] && !next_row) busy <= 1'b0;
    if (reset) {busy, is_first, is_column, is_carry} <= '0;
  end

  word_t a, b, p;
  index_t prime_index, write_index;
  logic write;
  logic [WIDE+1:0] total;

  number_memory a_memory (
      .clock,
      .write(load),
      .write_index(load_index),
      .in(load_a),
      .read_index(column),
      .out(a)
  );
  number_memory b_memory (
      .clock,
      .write(load),
      .write_index(load_index),
      .in(load_b),
      .read_index(multiplying ? row : column),
      .out(b)
  );
  number_memory p_memory (
      .clock,
      .write(load_prime),
      .write_index(load_index),
      .in(load_a),
      .read_index(prime_index),
      .out(p)
  );
  number_memory t_memory (
      .clock,
      .write,
      .write_index,
      .in(total[WORD_BITS-1:0]),
      .read_index(busy ? column : result_index),
      .out(result)
  );

  // Stages 1 to 3: the partial product.
  logic [WIDE-1:0] product, partial_4;
  word_t addend_2, addend_3;

  multiplier for_product (
      .clock,
      .x(a),
      .y(multiplying ? b : 17'd1),
      .product
  );

  always_ff @(posedge clock) begin
    if (multiplying) addend_2 <= first_row ? '0 : result;
    else addend_2 <= subtracting ? ~b : b;
    addend_3  <= addend_2;
    partial_4 <= product + {17'd0, addend_3};
  end

  // Stages 4 to 8: the partial reduction.
  logic [WIDE-1:0] reduction, partial_5, partial_6, partial_7, partial_8;
  logic [WIDE:0] sum;
  word_t m, held_m;

  assign m = is_first[6] && multiplying ? reduction[WORD_BITS-1:0] : held_m;

  multiplier for_reduction (
      .clock,
      .x(is_first[4] ? prime_inverse : p),
      .y(is_first[4] ? partial_4[WORD_BITS-1:0] : m),
      .product(reduction)
  );

  always_ff @(posedge clock) begin
    prime_index <= is_first[4] ? '0 : prime_index + 1'b1;
    held_m <= multiplying ? m : offsetting ? 17'd4 : 17'd0;
    {partial_5, partial_6, partial_7, partial_8} <= {partial_4, partial_5, partial_6, partial_7};
    sum <= is_column[8] ? {1'b0, reduction} + {1'b0, partial_8} : '0;
  end

  // Stages 9 and 10. A product drops column 0, which is zero, and a sum drops its last carry.
  logic [WORD_BITS+1:0] carry;

  assign carry = is_first[9] ? {18'd0, subtracting} : total[WIDE+1:WORD_BITS];
  assign write = multiplying ? is_column[10] && !is_first[10] || is_carry[10] : is_column[10];

  always_ff @(posedge clock) begin
    total <= {1'b0, sum} + {17'd0, carry};
    if (is_first[9]) write_index <= '0;
    else if (write) write_index <= write_index + 1'b1;
  end
endmodule
