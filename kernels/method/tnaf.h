/* Tau-and-add from left to right on an affine table (Taverne et al., section 4.1). */
#pragma once

#include "method/tnaf_recode.h"

/* entry[ALPHAS + (u >> 1)] is alpha_u p, for negative u too, so that a sign costs no branch. */
typedef struct {
    affine entry[2 * ALPHAS];
} tnaf_table;

CB_INLINE const affine *table_entry_var(const tnaf_table *table, wnaf_digit digit) {
    return &table->entry[ALPHAS + (digit.value >> 1)];
}

/* Affine additions with one inversion for all. In the prime subgroup no denominator is 0. */
static void apply_rules_var(affine multiples[ALPHAS], const alpha_rule *rules, int count) {
    affine images[ALPHAS];
    fe denominators[ALPHAS], inverses[ALPHAS];
    size_t pair_of_rule[ALPHAS], pairs = 0;
    for (int i = 0; i < count; i++) {
        const alpha_rule *rule = &rules[i];
        if (!i || rule->power != rule[-1].power || rule->base != rule[-1].base ||
            rule->other != rule[-1].other) {
            images[pairs] = multiples[rule->base / 2];
            affine_frobenius(&images[pairs], (unsigned)rule->power);
            fe_add(&denominators[pairs], &images[pairs].x, &multiples[rule->other / 2].x);
            pairs++;
        }
        pair_of_rule[i] = pairs - 1;
    }
    fe_invert_many_var(inverses, denominators, pairs);
    for (int i = 0; i < count; i++) {
        affine image = images[pair_of_rule[i]], other = multiples[rules[i].other / 2];
        if (rules[i].sign < 0)
            affine_negate(&image);
        if (rules[i].other_sign < 0)
            affine_negate(&other);
        affine_add_by_inverse(&multiples[rules[i].u / 2], &image, &other,
                              &inverses[pair_of_rule[i]]);
    }
}

/* multiples[u / 2] = alpha_u p. 2M + I, 9M + I or 23M + 2I, besides squarings. */
static void precompute_var(affine multiples[ALPHAS], const affine *p) {
    multiples[0] = *p;
    apply_rules_var(multiples, ALPHA_RULES, FIRST_RULES);
    if (FIRST_RULES < ALPHAS - 1)
        apply_rules_var(multiples, ALPHA_RULES + FIRST_RULES, ALPHAS - 1 - FIRST_RULES);
}

static void table_from_multiples(tnaf_table *table, const affine multiples[ALPHAS]) {
    for (int i = 0; i < ALPHAS; i++) {
        table->entry[ALPHAS + i] = table->entry[ALPHAS - 1 - i] = multiples[i];
        affine_negate(&table->entry[ALPHAS - 1 - i]);
    }
}

/* r = the sum of the digits, each times tau^(position - origin). None may lie below `origin`. */
static void tau_and_add_var(projective *r, const wnaf_digit *digits, size_t count, unsigned origin,
                            const tnaf_table *table) {
    *r = PROJECTIVE_IDENTITY;
    while (count--) {
        point_add_mixed_var(r, table_entry_var(table, digits[count]));
        point_frobenius(r, digits[count].position - (count ? digits[count - 1].position : origin));
    }
}
