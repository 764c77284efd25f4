// 1024 words behind two ports that each read or write: one block RAM. Reads take one cycle.
`include "core.svh"

module main_memory (
    input  logic     clock,
    input  address_t address_a,
    input  logic     write_a,
    input  word_t    in_a,
    output word_t    out_a,
    input  address_t address_b,
    input  logic     write_b,
    input  word_t    in_b,
    output word_t    out_b
);
  // No port uses a word in the cycle in which the other writes it.
  (* no_rw_check *) logic [WORD_BITS-1:0] words[1024];

  always_ff @(posedge clock) begin
    if (write_a) words[address_a] <= in_a;
    out_a <= words[address_a];
  end

  always_ff @(posedge clock) begin
    if (write_b) words[address_b] <= in_b;
    out_b <= words[address_b];
  end
endmodule
