/* Tau-and-add from right to left in lambda coordinates, with two additions at a time. */
#include "curve/koblitz.h"
#include "method/tnaf_recode.h"
#include "curve/encoding.h"
#include "method/scalarmult_kernel.h"

enum { PLACES = TNAF_TOP_PLACE + 1 };
#include "method/sorted_buckets.h"

/* A run of squarings waits on itself, so a second one starts halfway. The inversion's last step
 * has the table that leads there. */
static void file_images_var(sorted_terms *terms, const affine *p) {
    enum { HALFWAY = FE_BITS / 2 };
    CB_REQUIRE(FE_CHAIN[CHAIN_TERMS - 1] - FE_CHAIN[CHAIN_TERMS - 2] == HALFWAY);
    fe x, lambda;
    fe_pair low, high;
    fe_invert_var(&lambda, &p->x);
    fe_mul(&lambda, &lambda, &p->y);
    fe_add(&lambda, &lambda, &p->x);
    pair_from_elements(&low, &lambda, &p->x);
    fe_multi_sqr_var(&x, &p->x, inversion_table_of_step[CHAIN_TERMS - 1]);
    fe_multi_sqr_var(&lambda, &lambda, inversion_table_of_step[CHAIN_TERMS - 1]);
    pair_from_elements(&high, &lambda, &x);
    for (unsigned place = 0; place < PLACES - HALFWAY; place++) {
        *term_at_var(terms, place) = low;
        pair_sqr_loose(&low, &low);
        *term_at_var(terms, HALFWAY + place) = high;
        pair_sqr_loose(&high, &high);
    }
}

static void add_signed_var(lambda_point *sum, int sign, lambda_point term) {
    if (sign < 0)
        lambda_negate(&term);
    lambda_add_var(sum, &term);
}

/* Leaves the sum of alpha_u buckets[u / 2] in the first, by running the digits' rules backwards. */
static void postcompute_var(lambda_point buckets[BUCKETS]) {
    for (int i = ALPHAS - 2; i >= 0; i--) {
        const alpha_rule *rule = &ALPHA_RULES[i];
        lambda_point *own = &buckets[rule->u / 2];
        add_signed_var(&buckets[rule->other / 2], rule->other_sign, *own);
        for (int j = 0; j < rule->power; j++) {
            fe_sqr(&own->x, &own->x);
            fe_sqr(&own->l, &own->l);
            fe_sqr(&own->z, &own->z);
        }
        add_signed_var(&buckets[rule->base / 2], rule->sign, *own);
    }
}

static void scalar_multiply_var(affine *r, const uint64_t k[SCALAR_WORDS], const affine *p) {
    if (affine_is_identity_var(p)) {
        *r = AFFINE_IDENTITY;
        return;
    }
    wnaf_digit digits[TNAF_MOST_DIGITS];
    sorted_terms terms;
    lambda_point buckets[BUCKETS];
    terms_plan_var(&terms, digits, tnaf_recode_var(digits, k));
    file_images_var(&terms, p);
    terms_sum_var(buckets, &terms);
    postcompute_var(buckets);
    affine_from_lambda_point_var(r, &buckets[0]);
}

SCALARMULT_KERNEL(scalar_multiply_var, scalar_reduce_var, .start = koblitz_start);
