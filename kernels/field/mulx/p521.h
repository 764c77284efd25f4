/* Arithmetic modulo p = 2^521 - 1, on eight full words and a small top word. Constant time.
 * Results may alias operands. Elements are in Montgomery form with R = 2^512: as 1/R = 2^9, a
 * product reduces to its high half plus 512 times its low half, which is one more row.
 * The top word of an element is at most 1024, and that of a factor at most 2049. */
#pragma once

#define ROW_WORDS 8
#include "field/mulx/element.h"
#include "field/mulx/rows.h"

enum { TOP = ROW_WORDS, TOP_BITS = 9, TOP_UNIT = 1 << TOP_BITS, TOP_MASK = TOP_UNIT - 1 };

#define FE_REQUIRE_ELEMENT(a) CB_REQUIRE((a)->word[TOP] <= 1024)
#define FE_REQUIRE_FACTOR(a) CB_REQUIRE((a)->word[TOP] <= 2049)

/* Below, a number is eight words w and a top word, which is in two's complement. */
CB_INLINE uint64_t load_element(uint64_t *w, const fe *a) {
    FE_REQUIRE_ELEMENT(a);
    row_load(w, a->word);
    return a->word[TOP];
}

/* These two return what the top word gains. */
CB_INLINE uint64_t add_element(uint64_t *w, const fe *b) {
    FE_REQUIRE_ELEMENT(b);
    return b->word[TOP] - row_add(w, b->word);
}

CB_INLINE uint64_t subtract_element(uint64_t *w, const fe *b) {
    FE_REQUIRE_ELEMENT(b);
    return row_sub(w, b->word) - b->word[TOP];
}

// clang-format off
#define STEP_ADD_SIGN(i, next) "adc %[sign], %[w" #i "];"

/* (w, top) += x. Returns the new top. */
CB_INLINE uint64_t add_signed_word(uint64_t *w, uint64_t top, int64_t x) {
    __asm__("add %[x], %[w0];" LATER_STEPS(ROW_WORDS, STEP_ADD_SIGN) "adc %[sign], %[top]"
            : ROW_STEPS(WORD_UPDATED) [top] "+&r"(top) : [x] "r"(x), [sign] "r"(x >> 63) : "cc");
    return top;
}

/* r = (low, w, top) / R, for top >= 0. The bits of top past the ninth wrap around and enter the row
 * on its idle chain. The row adds at most 513 to the nine that stay. */
CB_INLINE void reduce_product(fe *r, const uint64_t *low, uint64_t *w, uint64_t top) {
    uint64_t lo, hi = top >> TOP_BITS;
    top &= TOP_MASK;
    __asm__("xor %k[lo], %k[lo]; adox %[hi], %[w0];" ROW_STEPS(STEP_ADD_PRODUCT) "adc $0, %[w8]"
            : ROW_STEPS(WORD_UPDATED) [w8] "+&r"(top), [lo] "=&r"(lo), [hi] "+&r"(hi)
            : "d"((uint64_t)TOP_UNIT), [b] "r"(low) : "cc", "memory");
    row_store(r->word, w);
    r->word[TOP] = top;
    FE_REQUIRE_ELEMENT(r);
}
// clang-format on

/* r = (w, top), of either sign. Adding p keeps the result positive: its top is 511 to 1024. */
CB_INLINE void store_folded(fe *r, uint64_t *w, uint64_t top) {
    top = add_signed_word(w, (top & TOP_MASK) + TOP_UNIT, ((int64_t)top >> TOP_BITS) - 1);
    row_store(r->word, w);
    r->word[TOP] = top;
    FE_REQUIRE_ELEMENT(r);
}

CB_INLINE void fe_add_loose(fe *r, const fe *a, const fe *b) {
    uint64_t w[ROW_WORDS], top = load_element(w, a);
    top += add_element(w, b);
    row_store(r->word, w);
    r->word[TOP] = top;
}

CB_INLINE void fe_add(fe *r, const fe *a, const fe *b) {
    uint64_t w[ROW_WORDS], top = load_element(w, a);
    top += add_element(w, b);
    store_folded(r, w, top);
}

CB_INLINE void fe_sub(fe *r, const fe *a, const fe *b) {
    uint64_t w[ROW_WORDS], top = load_element(w, a);
    top += subtract_element(w, b);
    store_folded(r, w, top);
}

CB_INLINE void fe_sub_both(fe *r, const fe *a, const fe *b, const fe *c) {
    uint64_t w[ROW_WORDS], top = load_element(w, a);
    top += subtract_element(w, b);
    top += subtract_element(w, c);
    store_folded(r, w, top);
}

CB_INLINE void fe_times3(fe *r, const fe *a) {
    FE_REQUIRE_ELEMENT(a);
    uint64_t w[ROW_WORDS + 1];
    row_product(w, 3, a->word, ROW_WORDS);
    store_folded(r, w, w[TOP] + 3 * a->word[TOP]);
}

/* Halving rotates: the bit that falls off is worth 2^520. */
CB_INLINE void fe_three_halves(fe *r, const fe *a) {
    uint64_t w[ROW_WORDS], top = load_element(w, a);
    const uint64_t rotated = (w[0] & 1) << (TOP_BITS - 1);
    row_halve(w, top);
    top = (top >> 1) + rotated + add_element(w, a);
    store_folded(r, w, top);
}

/* (low, w, top) = a b. Returns top, which is below 2^23. */
CB_INLINE uint64_t multiply(uint64_t *low, uint64_t *w, const fe *a, const fe *b) {
    FE_REQUIRE_FACTOR(a), FE_REQUIRE_FACTOR(b);
    rows_multiply(low, w, a->word, b->word);
    uint64_t top = row_add_product(w, a->word[TOP], b->word, ROW_WORDS);
    top += a->word[TOP] * b->word[TOP];
    return top + row_add_product(w, b->word[TOP], a->word, ROW_WORDS);
}

CB_INLINE uint64_t square(uint64_t *low, uint64_t *w, const fe *a) {
    FE_REQUIRE_FACTOR(a);
    rows_square(low, w, a->word);
    const uint64_t top = row_add_product(w, 2 * a->word[TOP], a->word, ROW_WORDS);
    return top + a->word[TOP] * a->word[TOP];
}

CB_OUT_OF_LINE void fe_mul(fe *r, const fe *a, const fe *b) {
    uint64_t low[ROW_WORDS], w[ROW_WORDS];
    reduce_product(r, low, w, multiply(low, w, a, b));
}

CB_OUT_OF_LINE void fe_sqr(fe *r, const fe *a) {
    uint64_t low[ROW_WORDS], w[ROW_WORDS];
    reduce_product(r, low, w, square(low, w, a));
}

CB_OUT_OF_LINE void fe_mul_add(fe *r, const fe *a, const fe *b, const fe *c, const fe *d) {
    uint64_t product[2 * ROW_WORDS], low[ROW_WORDS], w[ROW_WORDS];
    uint64_t top = multiply(product, w, c, d);
    row_store(product + ROW_WORDS, w);
    top += multiply(low, w, a, b);
    top -= product_add(low, w, product);
    reduce_product(r, low, w, top);
}

/* As a b + (-c) d, so that the hot loop holds one routine fewer. */
CB_INLINE void fe_mul_sub(fe *r, const fe *a, const fe *b, const fe *c, const fe *d) {
    FE_REQUIRE_FACTOR(c);
    uint64_t w[ROW_WORDS] = {0};
    fe negated;
    store_folded(&negated, w, row_sub(w, c->word) - c->word[TOP]);
    fe_mul_add(r, a, b, &negated, d);
}

CB_OUT_OF_LINE void fe_mul_sub_sqr(fe *r, const fe *a, const fe *b, const fe *c) {
    uint64_t product[2 * ROW_WORDS], low[ROW_WORDS], w[ROW_WORDS];
    uint64_t top = -square(product, w, c);
    row_store(product + ROW_WORDS, w);
    top += multiply(low, w, a, b);
    top += product_sub(low, w, product);
    top += row_add_product(w, TOP_UNIT, low, ROW_WORDS);
    store_folded(r, w, top);
}

/* r = a mod p, still in Montgomery form. Folded, a is at most p + 2, and it is at least p if adding
 * 1 reaches 2^521. */
CB_INLINE void reduce_fully(uint64_t *r, const fe *a) {
    uint64_t w[ROW_WORDS], top = load_element(w, a);
    top = add_signed_word(w, top & TOP_MASK, (int64_t)(top >> TOP_BITS) + 1);
    top = add_signed_word(w, top & TOP_MASK, (int64_t)(top >> TOP_BITS) - 1);
    row_store(r, w);
    r[TOP] = top;
    CB_REQUIRE(words_less_var(r, FE_MODULUS, FE_WORDS));
}

CB_INLINE fe_mask fe_zero_mask(const fe *a) {
    uint64_t reduced[FE_WORDS];
    reduce_fully(reduced, a);
    return words_zero_mask(reduced, FE_WORDS);
}

CB_INLINE void fe_from_words(fe *r, const uint64_t *a) {
    static const fe r_squared = {.word[7] = (uint64_t)1 << 55}; /* 2^1024 = 2^503 */
    for (int i = 0; i < FE_WORDS; i++)
        r->word[i] = a[i];
    fe_mul(r, r, &r_squared);
}

CB_INLINE void fe_to_words(uint64_t *r, const fe *a) {
    fe plain = {{1}};
    fe_mul(&plain, &plain, a);
    reduce_fully(r, &plain);
}
