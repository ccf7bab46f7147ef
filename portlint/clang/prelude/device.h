// What a GPU compiler adds to C++. Functions whose types decide nothing are left out: each gets a stand-in when needed.
#undef __launch_bounds__
#undef __cluster_dims__
#undef __maxnreg__
#undef __grid_constant__
#undef __noinline__
#define __launch_bounds__(...)
#define __cluster_dims__(...)
#define __maxnreg__(...)
#define __grid_constant__
#define __noinline__

// A value of which nothing is known. It is never a constant, and no fact that names this type is used.
// Templates here have bodies because C++ demands one where an argument's type is local, as a lambda's is.
struct __unknown {
  template <class... T> __unknown(T&&...) {}
  template <class T> operator T() const { throw 0; }
  template <class T> __unknown& operator[](T) const { throw 0; }
};
#define __PORTLINT_OPERATOR(op)                                                                                   \
  template <class A, class B>                                                                                     \
    requires(__is_same(__remove_cvref(A), __unknown) || __is_same(__remove_cvref(B), __unknown))                  \
  __unknown operator op(A&&, B&&) { throw 0; }
__PORTLINT_OPERATOR(+) __PORTLINT_OPERATOR(-) __PORTLINT_OPERATOR(*) __PORTLINT_OPERATOR(/) __PORTLINT_OPERATOR(%)
__PORTLINT_OPERATOR(&) __PORTLINT_OPERATOR(|) __PORTLINT_OPERATOR(^) __PORTLINT_OPERATOR(<<) __PORTLINT_OPERATOR(>>)
__PORTLINT_OPERATOR(<) __PORTLINT_OPERATOR(>) __PORTLINT_OPERATOR(<=) __PORTLINT_OPERATOR(>=) __PORTLINT_OPERATOR(==)
__PORTLINT_OPERATOR(!=) __PORTLINT_OPERATOR(+=) __PORTLINT_OPERATOR(-=) __PORTLINT_OPERATOR(*=) __PORTLINT_OPERATOR(/=)
__PORTLINT_OPERATOR(&=) __PORTLINT_OPERATOR(|=)
template <class T> requires(__is_same(T, __unknown)) T operator-(T);

void __launch(dim3 grid, dim3 block, unsigned long shared_bytes = 0, __unknown stream = {});

#ifndef HIP_INCLUDE_HIP_HIP_RUNTIME_H
extern const uint3 threadIdx, blockIdx;
extern const dim3 blockDim, gridDim;
#else
#undef threadIdx
#undef blockIdx
#undef blockDim
#undef gridDim
extern const dim3 threadIdx, blockIdx, blockDim, gridDim;
#endif
constexpr int warpSize = __PORTLINT_WAVE;

#ifdef __HIP_PLATFORM_AMD__
#define __AMDGCN_WAVEFRONT_SIZE __PORTLINT_WAVE
#define __AMDGCN_WAVEFRONT_SIZE__ __PORTLINT_WAVE
#define __PORTLINT_BALLOT unsigned long long
#else
#define __PORTLINT_BALLOT unsigned
#endif

// These are the least specific of templates, so a project's own function of the same name is preferred.
#define __PORTLINT_GIVES(result, name) template <class... __Any> result name(const __Any&...) { throw 0; }
#define __PORTLINT_SHUFFLE(name)                                                                                  \
  template <class T, class... __Any> T name(T, const __Any&...);                                                  \
  template <class M, class T, class... __Any> T name##_sync(M, T, const __Any&...);
__PORTLINT_SHUFFLE(__shfl) __PORTLINT_SHUFFLE(__shfl_up) __PORTLINT_SHUFFLE(__shfl_down) __PORTLINT_SHUFFLE(__shfl_xor)
__PORTLINT_GIVES(__PORTLINT_BALLOT, __ballot) __PORTLINT_GIVES(__PORTLINT_BALLOT, __ballot_sync)
__PORTLINT_GIVES(__PORTLINT_BALLOT, __activemask) __PORTLINT_GIVES(__PORTLINT_BALLOT, __match_any_sync)
__PORTLINT_GIVES(__PORTLINT_BALLOT, __match_all_sync)
__PORTLINT_GIVES(int, __any) __PORTLINT_GIVES(int, __any_sync) __PORTLINT_GIVES(int, __all)
__PORTLINT_GIVES(int, __all_sync) __PORTLINT_GIVES(int, __popc) __PORTLINT_GIVES(int, __popcll)
__PORTLINT_GIVES(int, __ffs) __PORTLINT_GIVES(int, __ffsll) __PORTLINT_GIVES(int, __clz) __PORTLINT_GIVES(int, __clzll)
__PORTLINT_GIVES(unsigned, __lane_id) __PORTLINT_GIVES(void, __syncthreads) __PORTLINT_GIVES(void, __syncwarp)
__PORTLINT_GIVES(void, __threadfence)
template <class T> T __ldg(const T*);
#define __PORTLINT_REAL(name) __PORTLINT_GIVES(float, name##f) template <class T, class... __Any> T name(T, __Any...);
__PORTLINT_REAL(exp) __PORTLINT_REAL(exp2) __PORTLINT_REAL(log) __PORTLINT_REAL(log2) __PORTLINT_REAL(log1p)
__PORTLINT_REAL(sqrt) __PORTLINT_REAL(rsqrt) __PORTLINT_REAL(pow) __PORTLINT_REAL(sin) __PORTLINT_REAL(cos)
__PORTLINT_REAL(tanh) __PORTLINT_REAL(fabs) __PORTLINT_REAL(floor) __PORTLINT_REAL(ceil) __PORTLINT_REAL(fmin)
__PORTLINT_REAL(fmax) __PORTLINT_REAL(fma) __PORTLINT_REAL(__exp) __PORTLINT_REAL(__log)
template <class A, class B> constexpr auto min(const A& a, const B& b) -> __decay(decltype(a < b ? a : b)) {
  return a < b ? a : b;
}
template <class A, class B> constexpr auto max(const A& a, const B& b) -> __decay(decltype(a < b ? a : b)) {
  return a < b ? b : a;
}
