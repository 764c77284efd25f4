// One number inside a processor, with a write port and a read port. Reads take one cycle.
`include "core.svh"

module number_memory (
    input  logic   clock,
    input  logic   write,
    input  index_t write_index,
    input  word_t  in,
    input  index_t read_index,
    output word_t  out
);
  logic [WORD_BITS-1:0] words[32];

  always_ff @(posedge clock) begin
    if (write) words[write_index] <= in;
    out <= words[read_index];
  end
endmodule
