// Scalar multiplication with complete formulas on three Montgomery processors, after Massolino,
// Renes and Batina, section 4. core.svh has the commands and the memory map.
//
// While `busy` is low, the host owns port A of the main memory and may pulse `start`.
`include "core.svh"

module massolino_core (
    input logic clock,
    input logic reset,

    input  address_t address,
    input  logic     write,
    input  word_t    write_word,
    output word_t    read_word,   // a cycle after its address

    input  logic            start,
    input  command_t        command,
    input  index_t          last_word,  // words - 1, read by SETUP
    input  logic     [10:0] bits,       // read by MULTIPLY and POSTPROCESS
    output logic            busy
);
  index_t held_last_word;

  always_ff @(posedge clock) if (start && !busy && command == SETUP) held_last_word <= last_word;

  logic call, running;
  line_t routine;
  slot_t selected;
  address_t bits_address;

  controller controller (
      .clock,
      .reset,
      .start,
      .command,
      .bits,
      .busy,
      .call,
      .routine,
      .selected,
      .running,
      .bits_address,
      .bits_word(read_word)
  );

  address_t address_a, address_b;
  logic write_a, write_b, mm2_on_a, mm2_on_b;
  index_t index, late_index;
  logic [PROCESSORS-1:0] load, computing;
  operation_t load_operation;

  scheduler scheduler (
      .clock,
      .reset,
      .last_word(held_last_word),
      .call,
      .routine,
      .selected,
      .running,
      .address_a,
      .address_b,
      .write_a,
      .write_b,
      .index,
      .late_index,
      .load,
      .load_operation,
      .busy(computing),
      .mm2_on_a,
      .mm2_on_b
  );

  word_t word_b;
  logic [WORD_BITS-1:0] results[PROCESSORS];

  main_memory memory (
      .clock,
      .address_a(running ? address_a : busy ? bits_address : address),
      .write_a(busy ? write_a : write),
      .in_a(!busy ? write_word : mm2_on_a ? results[2] : results[0]),
      .out_a(read_word),
      .address_b,
      .write_b,
      .in_b(mm2_on_b ? results[2] : results[1]),
      .out_b(word_b)
  );

  for (genvar n = 0; n < PROCESSORS; n++) begin : mm
    montgomery_processor processor (
        .clock,
        .reset,
        .last_word(held_last_word),
        .load(load[n]),
        .load_operation,
        .load_index(late_index),
        .load_a(read_word),
        .load_b(word_b),
        .busy(computing[n]),
        .result_index(index),
        .result(results[n])
    );
  end
endmodule
