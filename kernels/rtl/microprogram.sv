// Every routine, as a ROM with a registered output. The line after a routine's last is a RETURN.
`include "core.svh"

module microprogram (
    input  logic         clock,
    input  line_t        line,
    output instruction_t instruction
);
  always_ff @(posedge clock)
    case (line)
      // Table 3, row by row.
      // Line 1
      POINT_ADDITION + 0: instruction <= {MM0, T0, X1, MUL, X2};
      POINT_ADDITION + 1: instruction <= {MM1, T1, Y1, MUL, Y2};
      POINT_ADDITION + 2: instruction <= {MM2, T2, Z1, MUL, Z2};
      // Line 2
      POINT_ADDITION + 3: instruction <= {MM0, T3, X1, ADD, Y1};
      POINT_ADDITION + 4: instruction <= {MM1, T4, X2, ADD, Y2};
      POINT_ADDITION + 5: instruction <= {MM2, T5, Y1, ADD, Z1};
      // Line 3
      POINT_ADDITION + 6: instruction <= {MM0, T7, X1, ADD, Z1};
      POINT_ADDITION + 7: instruction <= {MM1, T8, X2, ADD, Z2};
      POINT_ADDITION + 8: instruction <= {MM2, T6, Y2, ADD, Z2};
      // Line 4
      POINT_ADDITION + 9: instruction <= {MM0, T9, T3, MUL, T4};
      POINT_ADDITION + 10: instruction <= {MM1, T11, T7, MUL, T8};
      POINT_ADDITION + 11: instruction <= {MM2, T10, T5, MUL, T6};
      // Line 5
      POINT_ADDITION + 12: instruction <= {MM0, T4, T1, ADD, T2};
      POINT_ADDITION + 13: instruction <= {MM1, T5, T0, ADD, T2};
      POINT_ADDITION + 14: instruction <= {MM2, T3, T0, ADD, T1};
      // Lines 6 to 8. MM0 and MM1 have their copies of t2 before MM2 overwrites it.
      POINT_ADDITION + 15: instruction <= {MM0, T6, B3, MUL, T2};
      POINT_ADDITION + 16: instruction <= {MM1, T8, A, MUL, T2};
      POINT_ADDITION + 17: instruction <= {MM2, T2, T9, SUB, T3};
      POINT_ADDITION + 18: instruction <= {MM2, T3, T10, SUB, T4};
      POINT_ADDITION + 19: instruction <= {MM2, T4, T11, SUB, T5};
      POINT_ADDITION + 20: instruction <= {MM2, T9, T0, ADD, T0};
      POINT_ADDITION + 21: instruction <= {MM2, T10, T9, ADD, T0};
      // Line 9
      POINT_ADDITION + 22: instruction <= {MM0, T5, B3, MUL, T4};
      POINT_ADDITION + 23: instruction <= {MM1, T11, A, MUL, T4};
      POINT_ADDITION + 24: instruction <= {MM2, T7, T0, SUB, T8};
      POINT_ADDITION + 25: instruction <= {MM2, T9, A, MUL, T7};
      // Line 10
      POINT_ADDITION + 26: instruction <= {MM0, T0, T8, ADD, T10};
      POINT_ADDITION + 27: instruction <= {MM1, T4, T11, ADD, T6};
      POINT_ADDITION + 28: instruction <= {MM2, T7, T5, ADD, T9};
      // Line 11
      POINT_ADDITION + 29: instruction <= {MM0, T5, T1, SUB, T4};
      POINT_ADDITION + 30: instruction <= {MM1, T6, T1, ADD, T4};
      // Line 12
      POINT_ADDITION + 31: instruction <= {MM0, T4, T0, MUL, T7};
      POINT_ADDITION + 32: instruction <= {MM1, T1, T5, MUL, T6};
      POINT_ADDITION + 33: instruction <= {MM2, T8, T3, MUL, T7};
      // Line 13
      POINT_ADDITION + 34: instruction <= {MM0, T11, T0, MUL, T2};
      POINT_ADDITION + 35: instruction <= {MM1, T9, T2, MUL, T5};
      POINT_ADDITION + 36: instruction <= {MM2, T10, T3, MUL, T6};
      // Line 14
      POINT_ADDITION + 37: instruction <= {MM0, Y1, T1, ADD, T4};
      POINT_ADDITION + 38: instruction <= {MM1, X1, T9, SUB, T8};
      POINT_ADDITION + 39: instruction <= {MM2, Z1, T10, ADD, T11};

      // Each processor keeps its own copy of the prime.
      LOAD_CURVE + 0: instruction <= {MM0, ZERO, PRIME, SET_PRIME, PRIME_INVERSE};
      LOAD_CURVE + 1: instruction <= {MM1, ZERO, PRIME, SET_PRIME, PRIME_INVERSE};
      LOAD_CURVE + 2: instruction <= {MM2, ZERO, PRIME, SET_PRIME, PRIME_INVERSE};
      LOAD_CURVE + 3: instruction <= {MM0, A, A, MUL, R_SQUARED};
      LOAD_CURVE + 4: instruction <= {MM1, T0, B3, ADD, B3};
      LOAD_CURVE + 5: instruction <= {MM1, T0, T0, ADD, B3};
      LOAD_CURVE + 6: instruction <= {MM1, B3, T0, MUL, R_SQUARED};

      // Pre-processing.
      TO_MONTGOMERY + 0: instruction <= {MM0, R0_X, R0_X, MUL, R_SQUARED};
      TO_MONTGOMERY + 1: instruction <= {MM1, R0_Y, R0_Y, MUL, R_SQUARED};
      TO_MONTGOMERY + 2: instruction <= {MM2, R0_Z, R0_Z, MUL, R_SQUARED};

      // (0 : 1 : 0) is the identity in the Montgomery domain too.
      CLEAR_SUMS + 0: instruction <= {MM0, R1_X, ZERO, ADD, ZERO};
      CLEAR_SUMS + 1: instruction <= {MM1, R1_Y, ZERO, ADD, ONE};
      CLEAR_SUMS + 2: instruction <= {MM2, R1_Z, ZERO, ADD, ZERO};
      CLEAR_SUMS + 3: instruction <= {MM0, R2_X, ZERO, ADD, ZERO};
      CLEAR_SUMS + 4: instruction <= {MM1, R2_Y, ZERO, ADD, ONE};
      CLEAR_SUMS + 5: instruction <= {MM2, R2_Z, ZERO, ADD, ZERO};

      // Algorithm 1, with M0 in R2_Z and M1 in T0.
      INVERSION_START + 0: instruction <= {MM0, T0, R2_Z, ADD, ZERO};
      INVERSION_START + 1: instruction <= {MM1, R2_Z, ONE, ADD, ZERO};

      // Z1 is R2_Z when the exponent's bit is 1, and the unused R1_Z when it is 0.
      INVERSION_STEP + 0: instruction <= {MM0, Z1, Z1, MUL, T0};
      INVERSION_STEP + 1: instruction <= {MM1, T0, T0, MUL, T0};

      // R2_Z is 1 / Z outside the Montgomery domain, and 0 mod p for the identity.
      TO_AFFINE + 0: instruction <= {MM0, T0, R2_X, MUL, R2_Z};
      TO_AFFINE + 1: instruction <= {MM1, T1, R2_Y, MUL, R2_Z};
      // A product with 1 is at most p, and positive if its operand is. So x + 1 comes back from
      // the Montgomery domain in [1, p], and x is fully reduced without a comparison.
      TO_AFFINE + 2: instruction <= {MM0, T0, T0, ADD, ONE};
      TO_AFFINE + 3: instruction <= {MM1, T1, T1, ADD, ONE};
      TO_AFFINE + 4: instruction <= {MM0, T0, T0, MUL, R_SQUARED};
      TO_AFFINE + 5: instruction <= {MM1, T1, T1, MUL, R_SQUARED};
      TO_AFFINE + 6: instruction <= {MM0, T0, T0, MUL, ONE};
      TO_AFFINE + 7: instruction <= {MM1, T1, T1, MUL, ONE};
      TO_AFFINE + 8: instruction <= {MM0, R2_X, T0, SUB_EXACT, ONE};
      TO_AFFINE + 9: instruction <= {MM1, R2_Y, T1, SUB_EXACT, ONE};

      default: instruction <= {MM0, ZERO, ZERO, RETURN, ZERO};
    endcase
endmodule
