/* Negre and Robert, section 3.2. One thread reaches 2^SPLIT P by Montgomery doublings, which lose
 * its sign, and multiplies it by k2. The other computes k1 P from right to left, and so passes
 * through 2^SPLIT P with its sign. */
#include "curve/edwards25519_inverted.h"
#include "formula/montgomery25519.h"
#include "method/inverted_split.h"
#include "method/scalarmult_kernel.h"

_Static_assert(WINDOW == 2, "a wider window would need a bucket for each digit");

static void multiply_low_var(void *own) {
    part *low = own;
    wnaf_digit digits[MOST_DIGITS];
    const size_t count = wnaf_recode_var(digits, low->scalar, SCALAR_WORDS, WINDOW);
    inverted power, sum;
    inverted_from_affine(&power, &low->point);
    unsigned position = 0;
    for (size_t i = 0; i < count; i++) {
        inverted_double(&power, digits[i].position - position);
        position = digits[i].position;
        inverted term = power;
        fe minus_x;
        fe_negate(&minus_x, &term.x);
        fe_swap_if(&term.x, &minus_x, -(fe_mask)(digits[i].value < 0));
        if (i)
            inverted_add(&sum, &term);
        else
            sum = term;
    }
    inverted_double(&power, SPLIT - position);
    low->shifted = power;
    if (count)
        low->product = sum;
}

/* r = p or -p. Its Y is n / m = (U + W) / (U - W), and X^2 = (a n^2 - d m^2) / (n^2 - m^2) = N / D.
 * One exponentiation, s = 1 / sqrt(N D m^2), gives both X = N m s and 1 / m = N D m s^2. */
CB_OUT_OF_LINE void normalised_from_montgomery_var(normalised *r, const montgomery *p) {
    fe n, m, nn, mm, top, bottom, t, s;
    fe_add(&n, &p->u, &p->w);
    fe_sub(&m, &p->u, &p->w);
    fe_sqr(&nn, &n);
    fe_sqr(&mm, &m);
    fe_sub(&bottom, &nn, &mm);
    fe_mul_small(&nn, &nn, EDWARDS_A);
    fe_mul_small(&mm, &mm, EDWARDS_D);
    fe_sub(&top, &nn, &mm);
    fe_mul(&top, &top, &m);
    fe_mul(&bottom, &bottom, &top);
    fe_mul(&t, &bottom, &m);
    fe_inverse_sqrt_var(&s, &t);
    fe_mul(&r->x, &top, &s);
    fe_sqr_then_mul(&t, &s, 1, &bottom);
    fe_mul(&r->y, &t, &n);
}

static void multiply_high_var(part *high) {
    montgomery power;
    fe_add(&power.u, &FE_ONE, &high->point.y);
    fe_sub(&power.w, &FE_ONE, &high->point.y);
    fe_carry(&power.u, &power.u);
    fe_carry(&power.w, &power.w);
    montgomery_double(&power, SPLIT);

    signed_table table;
    normalised *base = &table.entry[ODD_MULTIPLES];
    normalised_from_montgomery_var(base, &power);
    high->shifted = (inverted){base->x, base->y, FE_ONE};
    table_add_negatives(&table);
    double_and_add_var(&high->product, high->scalar, &table);
}

static void settle_sign_var(part *high, const part *low) {
    fe guessed;
    fe_mul(&guessed, &high->shifted.x, &low->shifted.z);
    if (!fe_equal_var(&guessed, &low->shifted.x))
        fe_negate(&high->product.x, &high->product.x);
}

static montgomery weighed_montgomery;

static void weigh_add(void) {
    static const inverted other;
    inverted_add(&weighed, &other);
}

static void weigh_montgomery_double(void) {
    montgomery_double(&weighed_montgomery, 1);
}

static void weigh_root(void) {
    static normalised root;
    normalised_from_montgomery_var(&root, &weighed_montgomery);
}

/* The paper's equation, with the square root added to the side of k2. */
static void balance_splits(void) {
    enum { MIXED, ADD, DOUBLE, MONTGOMERY, ROOT, COSTS };
    double cost[COSTS];
    cb_weigh(cost,
             (void (*const[])(void)){weigh_add_mixed, weigh_add, weigh_double,
                                     weigh_montgomery_double, weigh_root},
             COSTS);
    const double low_bit = cost[ADD] / (WINDOW + 1) + cost[DOUBLE];
    const double high_bit = cost[MIXED] / (WINDOW + 1) + cost[DOUBLE];
    parallel_report_split(
        "split", (ORDER_BITS * high_bit + cost[ROOT]) / (low_bit + high_bit - cost[MONTGOMERY]),
        LEAST_SPLIT, MOST_SPLIT);
}

SCALARMULT_KERNEL(scalar_multiply_var, scalar_reduce_var, .start = report_gmp,
                  .balance = balance_splits);
