/* The operands of a schedule as elements of field/montgomery/field.h: one product after another. */
#pragma once

#include "field/montgomery/field.h"

typedef fe operand;

typedef struct {
    operand *r;
    const operand *a, *b;
} product_task;

#define operand_add fe_add
#define operand_sub fe_sub
#define operand_from_plain fe_to_montgomery
#define operands_start field_start

CB_INLINE void operands_multiply(const product_task *tasks, int count) {
    for (int i = 0; i < count; i++)
        fe_mul(tasks[i].r, tasks[i].a, tasks[i].b);
}

/* r = x R, where a stands for x. */
CB_INLINE void operand_to_fe(fe *r, const operand *a) {
    *r = *a;
}
