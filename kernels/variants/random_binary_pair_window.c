/* Double-and-add on a width-WINDOW NAF in lambda coordinates, two products at a time. */
#include "curve/random_binary.h"
#include "formula/lambda_pair_doubling.h"
#include "method/wnaf_recode.h"
#include "curve/encoding.h"
#include "method/scalarmult_kernel.h"

enum { ODD_MULTIPLES = 1 << (WINDOW - 2), MAX_DIGITS = 64 * SCALAR_WORDS / WINDOW + 1 };

/* middle[d >> 1] = d p as (lambda, x), for negative d too, so that a sign costs no branch. */
static void fill_table_var(fe_pair *middle, const affine *p) {
    lambda_point odd[ODD_MULTIPLES], twice;
    fe z[ODD_MULTIPLES], inverses[ODD_MULTIPLES];
    fe_sqr(&odd[0].x, &p->x);
    fe_add(&odd[0].l, &odd[0].x, &p->y);
    z[0] = odd[0].z = p->x;
    twice = odd[0];
    lambda_double(&twice);
    for (int i = 1; i < ODD_MULTIPLES; i++) {
        odd[i] = odd[i - 1];
        lambda_add_var(&odd[i], &twice);
        z[i] = odd[i].z;
    }
    fe_invert_many_var(inverses, z, ODD_MULTIPLES);
    for (int i = 0; i < ODD_MULTIPLES; i++) {
        fe_pair inverse;
        pair_from_elements(&inverse, &inverses[i], &inverses[i]);
        pair_from_elements(&middle[i], &odd[i].l, &odd[i].x);
        pair_mul(&middle[i], &middle[i], &inverse);
        middle[-1 - i] = middle[i];
        term_negate_if(&middle[-1 - i], true);
    }
}

static void scalar_multiply_var(affine *r, const uint64_t k[SCALAR_WORDS], const affine *p) {
    wnaf_digit digits[MAX_DIGITS];
    size_t next = wnaf_recode_var(digits, k, SCALAR_WORDS, WINDOW);
    if (next-- == 0 || affine_is_identity_var(p)) {
        *r = AFFINE_IDENTITY;
        return;
    }
    fe_pair table[2 * ODD_MULTIPLES], *middle = table + ODD_MULTIPLES;
    fill_table_var(middle, p);

    lambda_point ends;
    paired_point sum;
    lambda_from_term(&ends, &middle[digits[next].value >> 1]);
    paired_from_lambda(&sum, &ends);
    for (; next > 0; next--) {
        paired_double(&sum, digits[next].position - digits[next - 1].position - 1U);
        paired_double_add_var(&sum, &middle[digits[next - 1].value >> 1]);
    }
    paired_double(&sum, digits[0].position);
    lambda_from_paired(&ends, &sum);
    affine_from_lambda_point_var(r, &ends);
}

static const char *start_tables(void) {
    fe_start();
    return NULL;
}

SCALARMULT_KERNEL(scalar_multiply_var, scalar_reduce_var, .start = start_tables);
