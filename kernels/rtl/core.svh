// Sizes, the memory map and the instruction format. Not a package: Yosys 0.23 has no `import`.
//
// A number is `words` words of 17 bits, the least significant first, and R = 2^(17 words).
// The host picks 10 <= words <= 32 with R >= 32 p. Nothing but a product is ever reduced:
//
//   MUL  a b / R mod p, below a b / R + p
//   ADD  a + b
//   SUB  a - b + 4 p, which needs b <= 4 p
//
// With R >= 32 p, no subtrahend of the point addition reaches 4 p, no coordinate 7 p and no value
// 12 p, however many additions follow each other. tests/worker/rtl/test_microprogram.py derives this.
`ifndef CORE_SVH
`define CORE_SVH

localparam int WORD_BITS = 17;
localparam int PROCESSORS = 3;

typedef logic [WORD_BITS-1:0] word_t;
typedef logic [4:0] index_t;  // a word of a number
typedef logic [4:0] slot_t;  // a number in the main memory
typedef logic [9:0] address_t;  // {slot, index}

// What an instruction calls a number: a slot or, with the top bit set, a coordinate of the
// point that the controller has selected.
typedef logic [5:0] name_t;

// The host's commands. Every one takes a number of cycles fixed by `words` and `bits`.
typedef logic [2:0] command_t;
localparam command_t SETUP = 0;  // takes the prime; A and B become a R and 3 b R
localparam command_t PREPROCESS = 1;  // R0 enters the Montgomery domain
localparam command_t MULTIPLY = 2;  // R2 = SCALAR R0, for a scalar of `bits` bits
localparam command_t ADD_POINTS = 3;  // R2 = R2 + R0
localparam command_t POSTPROCESS = 4;  // R2 becomes affine and reduced; `bits` is the prime's

// The slots. The host writes those marked *.
localparam name_t T0 = 0, T1 = 1, T2 = 2, T3 = 3, T4 = 4, T5 = 5;
localparam name_t T6 = 6, T7 = 7, T8 = 8, T9 = 9, T10 = 10, T11 = 11;
localparam name_t A = 12;  // * below p
localparam name_t B3 = 13;  // * b, below p
localparam name_t PRIME = 14;  // *
localparam name_t PRIME_INVERSE = 15;  // * -1 / p mod 2^17
localparam name_t R0_X = 16, R0_Y = 17, R0_Z = 18;  // * the point, which is always doubled
localparam name_t ZERO = 19;  // *
localparam name_t R1_X = 20, R1_Y = 21, R1_Z = 22;  // takes the sum when a bit is 0
localparam name_t ONE = 23;  // *
localparam name_t R2_X = 24, R2_Y = 25, R2_Z = 26;  // takes the sum when a bit is 1
localparam name_t R_SQUARED = 27;  // * R^2 mod p
localparam slot_t EXPONENT = 28;  // * p - 2
localparam slot_t SCALAR = 30;  // * two slots, which leaves room for a blinded scalar

// The operands of (X1 : Y1 : Z1) += (X2 : Y2 : Z2).
localparam name_t X1 = 32, Y1 = 33, Z1 = 34;
localparam name_t X2 = R0_X, Y2 = R0_Y, Z2 = R0_Z;

typedef logic [2:0] operation_t;
localparam operation_t MUL = 0;
localparam operation_t ADD = 1;
localparam operation_t SUB = 2;
localparam operation_t SUB_EXACT = 3;  // a - b, which needs b <= a
localparam operation_t SET_PRIME = 4;  // p = a and -1 / p = b; there is no result
localparam operation_t RETURN = 5;

typedef logic [1:0] processor_t;
localparam processor_t MM0 = 0, MM1 = 1, MM2 = 2;

// {processor, result, a, operation, b}, to be read as "MM0: t0 = X1 * X2".
typedef logic [22:0] instruction_t;

// Where each routine of the microprogram starts.
typedef logic [6:0] line_t;
localparam line_t POINT_ADDITION = 0;
localparam line_t LOAD_CURVE = 41;
localparam line_t TO_MONTGOMERY = 49;
localparam line_t CLEAR_SUMS = 53;
localparam line_t INVERSION_START = 60;
localparam line_t INVERSION_STEP = 63;
localparam line_t TO_AFFINE = 66;

`endif
