// 17 x 17 bits in two cycles, with the input and product registers of a DSP block.
`include "core.svh"

module multiplier (
    input  logic                   clock,
    input  word_t                  x,
    input  word_t                  y,
    output logic [2*WORD_BITS-1:0] product
);
  word_t held_x, held_y;

  always_ff @(posedge clock) begin
    held_x  <= x;
    held_y  <= y;
    product <= held_x * held_y;
  end
endmodule
