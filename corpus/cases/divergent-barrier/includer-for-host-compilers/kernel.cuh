// case: divergent-barrier
// why: The only includer turns GPU compilers away, so the header is judged by itself.
#ifdef __HIPCC__
__global__ void scale(float* x) {
  if (threadIdx.x < 8) __syncthreads();  // expect: divergent-barrier
}
#endif
