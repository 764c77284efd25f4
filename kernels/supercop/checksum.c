/* Adds the mode `checksum ROUNDS` to the harness: SUPERCOP's test of crypto_scalarmult.
 * Prints the digest, then the last round's input and product. Link with --wrap=main. */
#include <stdlib.h>

#include "harness/harness.h"
#include "supercop/implementation.h"
#include "supercop/salsa20.h"

/* Repeats and overlaps triple the calls, and do not depend on the values. */
enum { THOROUGH_ROUNDS = 4 };
enum { GUARD = 16, FILLING = 0xa5, DIGEST_BYTES = 32 };

int harness_main(int argc, char **argv) __asm__("__real_main");
// NOLINTNEXTLINE(misc-use-internal-linkage): the C library calls it under the second name.
int supercop_main(int argc, char **argv) __asm__("__wrap_main");

/* An operand at an odd address, with known bytes on both sides. */
typedef struct {
    _Alignas(16) uint8_t space[GUARD + 1 + MAX_BYTES + GUARD];
} guarded;

typedef enum { APART, OVER_SCALAR, OVER_POINT } placement;

static const cb_supercop_implementation *const OWN = &cb_this_implementation;
static uint8_t state[SALSA_BLOCK];

static uint8_t *operand(guarded *buffer) {
    return buffer->space + GUARD + 1;
}

static void require(bool holds, const uint8_t *point, const char *fault) {
    if (holds)
        return;
    fprintf(stderr, "In SUPERCOP's test, crypto_scalarmult%s ", point ? "" : "_base");
    fail(EXIT_WRONG, fault);
}

/* Without a point, it multiplies the base point. */
static void call(uint8_t *product, const uint8_t *scalar, const uint8_t *point, placement place) {
    static guarded buffers[3], expected[3];
    uint8_t *output = operand(&buffers[place]);
    uint8_t *own_scalar = operand(&buffers[OVER_SCALAR]),
            *own_point = operand(&buffers[OVER_POINT]);
    memset(buffers, FILLING, sizeof buffers);
    memcpy(own_scalar, scalar, OWN->scalar_bytes);
    if (point)
        memcpy(own_point, point, OWN->point_bytes);
    memcpy(expected, buffers, sizeof buffers);

    const int status = point ? OWN->multiply(output, own_scalar, own_point)
                             : OWN->multiply_base(output, own_scalar);
    require(status == 0, point, "did not return 0.");
    memcpy(product, output, OWN->point_bytes);
    memcpy(operand(&expected[place]), output, OWN->point_bytes);
    for (placement each = APART; each <= OVER_POINT; each++)
        require(memcmp(buffers[each].space, expected[each].space, sizeof(guarded)) == 0, point,
                each == place ? "wrote outside its output." : "wrote to an input.");
}

static void absorb(const uint8_t *bytes, size_t count) {
    for (; count >= SALSA_INPUT; bytes += SALSA_INPUT, count -= SALSA_INPUT)
        salsa_block(state, bytes, state);
    uint8_t last[SALSA_INPUT] = {0};
    memcpy(last, bytes, count);
    last[count] = 1;
    state[0] ^= 1;
    salsa_block(state, last, state);
}

static void step(uint8_t *product, const uint8_t *scalar, const uint8_t *point, bool thorough) {
    static uint8_t again[MAX_BYTES];
    call(product, scalar, point, APART);
    absorb(product, OWN->point_bytes);
    for (placement place = APART; thorough && place <= (point ? OVER_POINT : OVER_SCALAR);
         place++) {
        call(again, scalar, point, place);
        require(memcmp(again, product, OWN->point_bytes) == 0, point,
                place == APART ? "gave two results for one input."
                               : "gave another result when its output overlapped an input.");
    }
}

static void checksum(uint64_t rounds, FILE *out) {
    static const char KEY[] = "generate inputs for test vectors";
    static uint8_t a[MAX_BYTES], b[MAX_BYTES];
    static uint8_t public_a[MAX_BYTES], public_b[MAX_BYTES], shared_a[MAX_BYTES],
        shared_b[MAX_BYTES];
    for (uint64_t round = 0; round < rounds; round++) {
        const bool thorough = round < THOROUGH_ROUNDS;
        salsa_stream(a, OWN->scalar_bytes, 2 * round, KEY);
        salsa_stream(b, OWN->scalar_bytes, 2 * round + 1, KEY);
        step(public_a, a, NULL, thorough);
        step(public_b, b, NULL, thorough);
        step(shared_a, a, public_b, thorough);
        step(shared_b, b, public_a, thorough);
        require(memcmp(shared_a, shared_b, OWN->point_bytes) == 0, public_a,
                "gave the two parties different secrets.");
    }
    /* The implementation may have printed too. */
    fputs("\nchecksum ", out);
    write_hex(out, state, DIGEST_BYTES);
    fputc(' ', out);
    write_hex(out, a, OWN->scalar_bytes);
    write_hex(out, public_b, OWN->point_bytes);
    fputc(' ', out);
    write_hex(out, shared_a, OWN->point_bytes);
    fputc('\n', out);
}

int supercop_main(int argc, char **argv) {
    if (argc != 3 || strcmp(argv[1], "checksum") != 0)
        return harness_main(argc, argv);
    if (OWN->scalar_bytes + OWN->point_bytes > MAX_BYTES)
        fail(EXIT_MISUSE, "the sizes in api.h are out of range");
    checksum(strtoul(argv[2], NULL, 10), stdout);
    return 0;
}
