// case: divergent-barrier
// why: A build with WITH_GPU also sets REAL_BITS, so the `#error` does not rule the kernel out.
#ifdef WITH_GPU
#if REAL_BITS == 32
typedef float real;
#elif REAL_BITS == 64
typedef double real;
#else
#error REAL_BITS must be 32 or 64
#endif
#ifdef WITH_SYCL
SYCL_EXTERNAL
#endif
__global__ void scale(real* x) {
  if (threadIdx.x < 8) __syncthreads();  // expect: divergent-barrier
}
#endif
