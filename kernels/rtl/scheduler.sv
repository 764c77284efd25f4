// Runs one routine of the microprogram, and moves its numbers between the main memory and the
// processors.
//
// Instructions start in order. One waits while its processor, or a number that it names, has a
// result outstanding. Meanwhile finished results go to the main memory, two at a time where there
// are two. Waiting depends on names, never on slots or data, so no scalar can change it.
`include "core.svh"

module scheduler (
    input logic   clock,
    input logic   reset,
    input index_t last_word,

    input  logic  call,
    input  line_t routine,
    input  slot_t selected,  // the slot of X1, a multiple of 4
    output logic  running,

    output address_t address_a,
    output address_t address_b,
    output logic     write_a,
    output logic     write_b,

    // Both memories answer a cycle late, so `late_index` is the word that is on the way.
    output index_t                      index,
    output index_t                      late_index,
    output logic       [PROCESSORS-1:0] load,
    output operation_t                  load_operation,
    input  logic       [PROCESSORS-1:0] busy,
    // Port A stores from MM0 and port B from MM1, unless these are set.
    output logic                        mm2_on_a,
    output logic                        mm2_on_b
);
  localparam logic [1:0] IDLE = 0, FETCH = 1, DECIDE = 2, TRANSFER = 3;
  logic [1:0] state;

  line_t line;
  instruction_t instruction;
  processor_t processor;
  operation_t operation;
  name_t result, a, b;

  microprogram microprogram (
      .clock,
      .line,
      .instruction
  );
  assign {processor, result, a, operation, b} = instruction;

  logic [PROCESSORS-1:0] outstanding, wanted, in_the_way, finished;
  name_t result_0, result_1, result_2;

  assign wanted = operation == RETURN ? 3'b111 : 3'b001 << processor;
  assign in_the_way = outstanding & (wanted | {
    result_2 == a || result_2 == b || result_2 == result,
    result_1 == a || result_1 == b || result_1 == result,
    result_0 == a || result_0 == b || result_0 == result
  });
  assign finished = outstanding & ~busy;

  // The transfer that is under way.
  name_t name_a, name_b;
  logic [PROCESSORS-1:0] loading;
  logic storing_a, storing_b;

  always_ff @(posedge clock) begin
    case (state)
      IDLE: begin
        line <= routine;
        if (call) state <= FETCH;
      end
      FETCH: state <= DECIDE;
      DECIDE:
      if (in_the_way == 0 && operation == RETURN) begin
        state <= IDLE;
      end else if (in_the_way == 0) begin
        {name_a, name_b, loading, load_operation} <= {a, b, wanted, operation};
        if (operation != SET_PRIME) outstanding <= outstanding | wanted;
        if (wanted[0]) result_0 <= result;
        if (wanted[1]) result_1 <= result;
        if (wanted[2]) result_2 <= result;
        line  <= line + 1'b1;
        state <= TRANSFER;
      end else if (finished != 0) begin
        {mm2_on_a, mm2_on_b} <= {!finished[0], !finished[1]};
        name_a <= finished[0] ? result_0 : result_2;
        name_b <= finished[1] ? result_1 : result_2;
        storing_a <= finished[0] || finished[2];
        storing_b <= finished[1] || finished[0] && finished[2];
        outstanding <= finished == 3'b111 ? 3'b100 : outstanding & ~finished;
        state <= TRANSFER;
      end
      TRANSFER:
      if (index == last_word) begin
        {loading, storing_a, storing_b} <= '0;
        state <= DECIDE;
      end
    endcase
    index <= state == TRANSFER ? index + 1'b1 : '0;
    {late_index, load, write_a, write_b} <= {index, loading, storing_a, storing_b};
    if (reset) begin
      state <= IDLE;
      {outstanding, loading, storing_a, storing_b, load, write_a, write_b} <= '0;
    end
  end

  assign running   = state != IDLE;
  assign address_a = {name_a[4:0] | (name_a[5] ? selected : '0), write_a ? late_index : index};
  assign address_b = {name_b[4:0] | (name_b[5] ? selected : '0), write_b ? late_index : index};
endmodule
