/* Taverne et al., section 4.1: tau acts on the affine point, which is added to a bucket for each
 * digit. */
#include "curve/koblitz.h"
#include "method/tnaf_recode.h"
#include "curve/encoding.h"
#include "method/scalarmult_kernel.h"

static void add_signed_var(projective *sum, int sign, projective term) {
    if (sign < 0)
        point_negate(&term);
    point_add_var(sum, &term);
}

/* Leaves the sum of alpha_u buckets[u / 2] in the first, by running the digits' rules backwards. */
static void postcompute_var(projective buckets[ALPHAS]) {
    for (int i = ALPHAS - 2; i >= 0; i--) {
        const alpha_rule *rule = &ALPHA_RULES[i];
        projective *own = &buckets[rule->u / 2];
        add_signed_var(&buckets[rule->other / 2], rule->other_sign, *own);
        point_frobenius(own, (unsigned)rule->power);
        add_signed_var(&buckets[rule->base / 2], rule->sign, *own);
    }
}

static void scalar_multiply_var(affine *r, const uint64_t k[SCALAR_WORDS], const affine *p) {
    if (affine_is_identity_var(p)) {
        *r = AFFINE_IDENTITY;
        return;
    }
    wnaf_digit digits[TNAF_MOST_DIGITS];
    const size_t count = tnaf_recode_var(digits, k);
    projective buckets[ALPHAS] = {0};
    affine power = *p;
    unsigned position = 0;
    for (const wnaf_digit *digit = digits; digit < digits + count; digit++) {
        affine_frobenius(&power, digit->position - position);
        position = digit->position;
        const int negative = digit->value >> 15;
        affine term = power;
        fe_add_if(&term.y, &term.y, &term.x, _mm_set1_epi32(negative));
        point_add_mixed_var(&buckets[(digit->value ^ negative) / 2], &term);
    }
    postcompute_var(buckets);
    affine_from_projective_var(r, &buckets[0]);
}

SCALARMULT_KERNEL(scalar_multiply_var, scalar_reduce_var, .start = koblitz_start);
