/* Right-to-left window methods in two passes. The first walks through the images of the point,
 * under Frobenius, and files each with no branch. The second adds those that met a digit to the
 * bucket of that digit's size, two at a time. Variable time. */
#pragma once

#include "formula/lambda_pairs.h"
#include "method/wnaf_recode.h"

CB_NEEDS(WINDOW, "the window's width in bits");
CB_NEEDS(PLACES, "a bound on the digits' positions");

enum { BUCKETS = 1 << (WINDOW - 2), MOST_TERMS = (PLACES + WINDOW - 1) / WINDOW };
_Static_assert(MOST_TERMS < 256, "a slot is one byte");

/* Slots 1 to `count` are in the order of their buckets. Slot 0 takes what meets no digit. */
typedef struct {
    fe_pair term[1 + MOST_TERMS];
    int16_t value[1 + MOST_TERMS];
    uint8_t slot_of_place[PLACES];
    size_t count;
} sorted_terms;

CB_INLINE int bucket_of(int value) {
    return __builtin_abs(value) >> 1;
}

/* Gives each digit its slot. The caller then files the image for every place. */
static inline void terms_plan_var(sorted_terms *terms, const wnaf_digit *digits, size_t count) {
    CB_REQUIRE(count <= MOST_TERMS);
    unsigned next[BUCKETS + 1] = {1};
    for (size_t i = 0; i < count; i++)
        next[bucket_of(digits[i].value) + 1]++;
    for (int i = 1; i < BUCKETS; i++)
        next[i] += next[i - 1];
    memset(terms->slot_of_place, 0, sizeof terms->slot_of_place);
    for (size_t i = 0; i < count; i++) {
        CB_REQUIRE(digits[i].position < PLACES);
        const unsigned slot = next[bucket_of(digits[i].value)]++;
        terms->slot_of_place[digits[i].position] = (uint8_t)slot;
        terms->value[slot] = digits[i].value;
    }
    terms->count = count;
}

CB_INLINE fe_pair *term_at_var(sorted_terms *terms, unsigned place) {
    return &terms->term[terms->slot_of_place[place]];
}

/* buckets[i] = the signed sum of the terms whose digits have size 2 i + 1. */
static inline void terms_sum_var(lambda_point buckets[BUCKETS], sorted_terms *terms) {
    /* A bucket's first term needs no addition. The others wait, still in order. */
    uint8_t first[BUCKETS] = {0}, waiting[MOST_TERMS];
    size_t count = 0;
    int previous = -1;
    for (size_t slot = 1; slot <= terms->count; slot++) {
        const int bucket = bucket_of(terms->value[slot]);
        term_negate_if(&terms->term[slot], terms->value[slot] < 0);
        first[bucket] |= (uint8_t)(slot * (bucket != previous));
        waiting[count] = (uint8_t)slot;
        count += bucket == previous;
        previous = bucket;
    }
    for (int i = 0; i < BUCKETS; i++) {
        if (first[i])
            lambda_from_term(&buckets[i], &terms->term[first[i]]);
        else
            buckets[i] = (lambda_point){0};
    }

    /* Terms half the list apart share a bucket only if it has more than half of them. */
    for (size_t i = 0; i < (count + 1) / 2; i++) {
        const size_t other = i + (count + 1) / 2;
        const unsigned s = waiting[i], t = waiting[other < count ? other : i];
        lambda_point *p = &buckets[bucket_of(terms->value[s])];
        lambda_point *q = &buckets[bucket_of(terms->value[t])];
        if (p != q) {
            lambda_add_terms_var(p, &terms->term[s], q, &terms->term[t]);
            continue;
        }
        lambda_add_term_var(p, &terms->term[s]);
        if (s != t)
            lambda_add_term_var(p, &terms->term[t]);
    }
}
