// Turns the host's commands into calls of routines, with one loop over the bits of the scalar or
// of the inversion's exponent, from the lowest up.
//
// A bit only selects the point that takes a result: R2 if it is 1, and the unused R1 if it is 0.
`include "core.svh"

module controller (
    input logic clock,
    input logic reset,

    input  logic            start,
    input  command_t        command,
    input  logic     [10:0] bits,
    output logic            busy,

    output logic  call,
    output line_t routine,
    output slot_t selected,
    input  logic  running,

    // The main memory is the controller's to read whenever no routine runs.
    output address_t bits_address,
    input  word_t    bits_word
);
  // What to do once the routine that is running has returned.
  localparam logic [2:0] IDLE = 0, NEXT_BIT = 1, REFILL = 2, ACCUMULATE = 3, DOUBLE = 4, FINISH = 5;
  logic [2:0] state;

  logic inverting;
  logic [10:0] bits_left;
  word_t shift_register;
  logic [4:0] bits_held;

  always_ff @(posedge clock) begin
    call <= 1'b0;
    if (!call && !running)
      case (state)
        IDLE:
        if (start) begin
          call <= 1'b1;
          case (command)
            SETUP: {routine, state} <= {LOAD_CURVE, FINISH};
            PREPROCESS: {routine, state} <= {TO_MONTGOMERY, FINISH};
            MULTIPLY: {routine, state} <= {CLEAR_SUMS, NEXT_BIT};
            ADD_POINTS: {routine, state} <= {POINT_ADDITION, FINISH};
            POSTPROCESS: {routine, state} <= {INVERSION_START, NEXT_BIT};
            default: call <= 1'b0;
          endcase
          selected <= R2_X[4:0];
          inverting <= command == POSTPROCESS;
          bits_address <= {command == POSTPROCESS ? EXPONENT : SCALAR, 5'd0};
          bits_left <= bits;
          bits_held <= '0;
        end
        NEXT_BIT:
        if (bits_left == 0) begin
          {call, routine} <= {inverting, TO_AFFINE};
          state <= FINISH;
        end else begin
          state <= bits_held == 0 ? REFILL : ACCUMULATE;
        end
        REFILL: begin
          shift_register <= bits_word;
          bits_held <= 5'(WORD_BITS);
          bits_address <= bits_address + 1'b1;
          state <= ACCUMULATE;
        end
        ACCUMULATE: begin
          {call, routine} <= {1'b1, inverting ? INVERSION_STEP : POINT_ADDITION};
          selected <= shift_register[0] ? R2_X[4:0] : R1_X[4:0];
          shift_register <= shift_register >> 1;
          bits_held <= bits_held - 1'b1;
          bits_left <= bits_left - 1'b1;
          state <= inverting ? NEXT_BIT : DOUBLE;
        end
        DOUBLE: begin
          {call, routine} <= {1'b1, POINT_ADDITION};
          selected <= R0_X[4:0];
          state <= NEXT_BIT;
        end
        default: state <= IDLE;
      endcase
    if (reset) {call, state} <= {1'b0, IDLE};
  end

  assign busy = state != IDLE;
endmodule
