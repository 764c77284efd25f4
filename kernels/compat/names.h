/* External kernels may include the harness, fields and formulas by their paths in release 0.1.0.
 * This folder follows kernels/ in their search path. Each file forwards to the header's present
 * place, and this one restores the old names. It is read again after each, since some depend on the
 * field. Nothing in the catalogue uses it. */

#define words_less words_less_var
#define words_reduce words_reduce_var
#define divsteps_invert divsteps_invert_var
#define fp_canonical fp_canonical_var
#define fp_invert fp_invert_var
#define fe_equal fe_equal_var
#define fe_decode fe_decode_var
#define fe_decode_any fe_decode_any_var
#define fe_multi_sqr fe_multi_sqr_var
#define fe_half_trace fe_half_trace_var
#define fe_invert_many fe_invert_many_var
#define fe_inverse_sqrt fe_inverse_sqrt_var
#define affine_is_identity affine_is_identity_var
#define affine_is_on_curve affine_is_on_curve_var
#define affine_decode affine_decode_var
#define odd_multiples odd_multiples_var
#define gls_odd_multiples gls_odd_multiples_var
#define WORDS_OF_N WORDS_OF_ORDER
#define fe_add_factor fe_add_loose
#define fe_sub_factor fe_sub_loose
#define fe_add_masked fe_add_if
#define fe_sub_wide fe_sub_bounded
#define fe_times_word fe_mul_small
#define fe_times3_halve fe_three_halves
#define pair_swap pair_swap_halves
#define point_double_times point_double_repeatedly

/* 2^256 - 189 and 2^127 - 1. */
#ifdef FE_MERGED
#define fe_encode fe_encode_var
#define affine_encode affine_encode_var
#define fe_invert fe_invert_var
#define affine_from_projective affine_from_projective_var
#endif

/* 2^255 - 19 in radix 2^51. Its swap took a bit, where the formulas now pass a mask. */
#ifdef FE_EACH_LIMB
#define normalise normalise_var
#define point_from_affine point_from_affine_var
#define fe_invert_euclid fe_invert_var
#define fe_swap_if(a, b, bit) fe_swap_if(a, b, -(fe_mask)((bit) & 1))
/* The curve's header defined this, and a kernel may have its own in place of ours. */
#ifndef CURVE_13318
#define fe_times3 own_fe_times3
#endif
#endif

/* The generic Montgomery field. */
#ifdef INLINE_IF_TIMED
#define fe_encode fe_encode_var
#define affine_encode affine_encode_var
#endif

/* A whole binary field. Its paired squares and roots took one argument, and worked in place. */
#if defined(FE_BINARY_IS_WHOLE) && !defined(fe_invert)
CB_INLINE void fe_invert_constant_time(fe *r, const fe *a) {
    fe_invert(r, a);
}
#define fe_encode fe_encode_var
#define affine_encode affine_encode_var
#define fe_invert fe_invert_var
#define affine_from_projective affine_from_projective_var
#define affine_from_lambda_point affine_from_lambda_point_var
#define lambda_add lambda_add_var
#define lambda_add_term lambda_add_term_var
#define lambda_add_terms lambda_add_terms_var
#define paired_double_add paired_double_add_var
#define point_add point_add_var
#define point_add_lambda point_add_lambda_var
#define point_add_mixed point_add_mixed_var
#define point_add_mixed_lopez_dahab point_add_mixed_lopez_dahab_var
#define point_double_add point_double_add_var
#define point_halve point_halve_var
#define point_halve_affine point_halve_affine_var
#define fe_mul_add fe_mul_add_wide
#define fe_select own_fe_select /* It had none, so a kernel may define one. */
#define CB_SECOND(first, second, ...) second
#define pair_sqr(r, ...) pair_sqr(r, CB_SECOND(r, ##__VA_ARGS__, r, ))
#define pair_sqrt(r, ...) pair_sqrt(r, CB_SECOND(r, ##__VA_ARGS__, r, ))
#endif
