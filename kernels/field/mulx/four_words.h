/* Integers of four and eight words, for the fields of that size. Each carry chain is a statement of
 * its own, which leaves the registers between them to the compiler. */
#pragma once

#include "field/mulx/element.h"

typedef struct {
    uint64_t w0, w1, w2, w3;
} quad;

typedef struct {
    quad low, high;
} wide;

// clang-format off
#define QUAD_AS(constraint, name, q)                                                               \
    [name##0] constraint((q).w0), [name##1] constraint((q).w1), [name##2] constraint((q).w2),      \
    [name##3] constraint((q).w3)
#define FE_IN_MEMORY(name, a)                                                                      \
    [name##0] "m"((a)->word[0]), [name##1] "m"((a)->word[1]), [name##2] "m"((a)->word[2]),         \
    [name##3] "m"((a)->word[3])

/* One carry chain over the operands named to0..to3 and from0..from3. */
#define CHAIN(first, rest, from, to)                                                               \
    #first " %[" #from "0], %[" #to "0];" #rest " %[" #from "1], %[" #to "1];"                     \
    #rest " %[" #from "2], %[" #to "2];" #rest " %[" #from "3], %[" #to "3];"
/* The same for one word and the quad named w. */
#define CHAIN_WORD(first, rest, word)                                                              \
    #first " %[" #word "], %[w0];" #rest " $0, %[w1];" #rest " $0, %[w2];" #rest " $0, %[w3];"

/* (low, high) += rdx * source, the low word on the carry flag and the high word on overflow. */
#define ADD_PRODUCT(source, low, high)                                                             \
    "mulx %[" #source "], %[lo], %[hi]; adcx %[lo], %[" #low "]; adox %[hi], %[" #high "];"

CB_INLINE quad quad_load(const fe *a) {
    return (quad){a->word[0], a->word[1], a->word[2], a->word[3]};
}

/* Or the compiler gathers the words in a vector register first. */
CB_INLINE void quad_store(fe *r, quad a) {
    __asm__("mov %1, %0" : "=m"(r->word[0]) : "r"(a.w0));
    __asm__("mov %1, %0" : "=m"(r->word[1]) : "r"(a.w1));
    __asm__("mov %1, %0" : "=m"(r->word[2]) : "r"(a.w2));
    __asm__("mov %1, %0" : "=m"(r->word[3]) : "r"(a.w3));
}

/* w += b. Returns the carry. */
CB_INLINE uint64_t quad_add(quad *w, const fe *b) {
    uint64_t carry = 0;
    __asm__(CHAIN(add, adc, b, w) "adc $0, %[carry]"
            : QUAD_AS("+&r", w, *w), [carry] "+&r"(carry) : FE_IN_MEMORY(b, b) : "cc");
    return carry;
}

/* w -= b. Returns all ones for a borrow. */
CB_INLINE uint64_t quad_sub(quad *w, const fe *b) {
    uint64_t borrow = 0;
    __asm__(CHAIN(sub, sbb, b, w) "sbb $0, %[borrow]"
            : QUAD_AS("+&r", w, *w), [borrow] "+&r"(borrow) : FE_IN_MEMORY(b, b) : "cc");
    return borrow;
}

/* (w + b) / 2, for an even sum. */
CB_INLINE quad quad_average(quad w, quad b) {
    __asm__(CHAIN(add, adc, b, w) "rcr %[w3]; rcr %[w2]; rcr %[w1]; rcr %[w0]"
            : QUAD_AS("+&r", w, w) : QUAD_AS("re", b, b) : "cc");
    return w;
}

/* All ones if w = 0. */
CB_INLINE uint64_t quad_zero_mask(quad w) {
    uint64_t mask = w.w0 | w.w1 | w.w2 | w.w3;
    __asm__("sub $1, %0; sbb %0, %0" : "+r"(mask) : : "cc");
    return mask;
}

/* w + 2^256 top, less p unless that is negative. */
CB_INLINE quad quad_reduce_once(quad w, uint64_t top) {
    static const fe P = {{WORDS_OF_P}};
    quad less = w;
    __asm__(CHAIN(sub, sbb, p, less) "sbb $0, %[top];" CHAIN(cmovnc, cmovnc, less, w)
            : QUAD_AS("+&r", w, w), QUAD_AS("+&r", less, less), [top] "+&r"(top)
            : FE_IN_MEMORY(p, &P) : "cc");
    return w;
}

/* (w, top) = a b. */
CB_INLINE quad quad_times_word(uint64_t *top, uint64_t a, const fe *b) {
    quad w;
    uint64_t lo;
    __asm__("mulx %[b0], %[w0], %[w1];"
            "mulx %[b1], %[lo], %[w2]; add %[lo], %[w1];"
            "mulx %[b2], %[lo], %[w3]; adc %[lo], %[w2];"
            "mulx %[b3], %[lo], %[top]; adc %[lo], %[w3]; adc $0, %[top];"
            : QUAD_AS("=&r", w, w), [top] "=&r"(*top), [lo] "=&r"(lo)
            : "d"(a), FE_IN_MEMORY(b, b) : "cc");
    return w;
}

/* w += a b. Returns the lowest word, and leaves the other four in w. */
CB_INLINE uint64_t product_row(quad *w, uint64_t a, const fe *b) {
    quad sum = *w;
    uint64_t top, lo, hi;
    __asm__("xor %k[top], %k[top];"
            ADD_PRODUCT(b0, w0, w1) ADD_PRODUCT(b1, w1, w2) ADD_PRODUCT(b2, w2, w3)
            ADD_PRODUCT(b3, w3, top) "adc $0, %[top];"
            : QUAD_AS("+&r", w, sum), [top] "=&r"(top), [lo] "=&r"(lo), [hi] "=&r"(hi)
            : "d"(a), FE_IN_MEMORY(b, b) : "cc");
    *w = (quad){sum.w1, sum.w2, sum.w3, top};
    return sum.w0;
}

CB_INLINE wide wide_product(const fe *a, const fe *b) {
    uint64_t top;
    const quad first = quad_times_word(&top, a->word[0], b);
    wide r = {.low.w0 = first.w0, .high = {first.w1, first.w2, first.w3, top}};
    r.low.w1 = product_row(&r.high, a->word[1], b);
    r.low.w2 = product_row(&r.high, a->word[2], b);
    r.low.w3 = product_row(&r.high, a->word[3], b);
    return r;
}

/* (low, high) = 2 (low, high) + a[offset / 8]^2, continuing both carry chains. */
#define ADD_DIAGONAL(offset, low, high)                                                            \
    "mov " #offset "(%[a]), %%rdx; mulx %%rdx, %[lo], %%rdx;"                                      \
    "adcx %[" #low "], %[" #low "]; adox %[lo], %[" #low "];"                                      \
    "adcx %[" #high "], %[" #high "]; adox %%rdx, %[" #high "];"

CB_INLINE wide wide_square(const fe *a) {
    wide r;
    uint64_t lo;
    __asm__(/* The six products off the diagonal. h3 is 0, and l0 is spare. */
            "mov (%[a]), %%rdx; xor %k[h3], %k[h3];"
            "mulx 8(%[a]), %[l1], %[l2];"
            "mulx 16(%[a]), %[lo], %[l3]; adcx %[lo], %[l2];"
            "mulx 24(%[a]), %[lo], %[h0]; adcx %[lo], %[l3];"
            "mov 8(%[a]), %%rdx;"
            "mulx 16(%[a]), %[lo], %[l0]; adox %[lo], %[l3]; adcx %[l0], %[h0];"
            "mulx 24(%[a]), %[lo], %[h1]; adox %[lo], %[h0];"
            "mov 16(%[a]), %%rdx;"
            "mulx 24(%[a]), %[lo], %[h2]; adcx %[lo], %[h1]; adox %[h3], %[h1];"
            "adcx %[h3], %[h2]; adox %[h3], %[h2];"
            /* Twice those, plus the squares. */
            "mov (%[a]), %%rdx; xor %k[lo], %k[lo]; mulx %%rdx, %[l0], %%rdx;"
            "adcx %[l1], %[l1]; adox %%rdx, %[l1];"
            ADD_DIAGONAL(8, l2, l3) ADD_DIAGONAL(16, h0, h1) ADD_DIAGONAL(24, h2, h3)
            : QUAD_AS("=&r", l, r.low), QUAD_AS("=&r", h, r.high), [lo] "=&r"(lo)
            : [a] "r"(a), "m"(*a) : "rdx", "cc");
    return r;
}

/* The first of two products waits in memory. */
typedef struct {
    fe low, high;
} stored_wide;

CB_INLINE void wide_store(stored_wide *r, wide a) {
    quad_store(&r->low, a.low);
    quad_store(&r->high, a.high);
}

#define WIDE_CHAIN(first, rest, w, b, top)                                                         \
    __asm__(#first " (%[b]), %[l0];" #rest " 8(%[b]), %[l1];" #rest " 16(%[b]), %[l2];"            \
            #rest " 24(%[b]), %[l3];" #rest " 32(%[b]), %[h0];" #rest " 40(%[b]), %[h1];"          \
            #rest " 48(%[b]), %[h2];" #rest " 56(%[b]), %[h3];" #rest " $0, %[top]"                \
            : QUAD_AS("+&r", l, (w)->low), QUAD_AS("+&r", h, (w)->high), [top] "+&r"(top)          \
            : [b] "r"(b), "m"(*(b)) : "cc")
// clang-format on

/* w += b. Returns the carry. */
CB_INLINE uint64_t wide_add(wide *w, const stored_wide *b) {
    uint64_t top = 0;
    WIDE_CHAIN(add, adc, w, b, top);
    return top;
}

/* w -= b. Returns all ones for a borrow. */
CB_INLINE uint64_t wide_sub(wide *w, const stored_wide *b) {
    uint64_t top = 0;
    WIDE_CHAIN(sub, sbb, w, b, top);
    return top;
}
