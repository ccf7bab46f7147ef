// case: divergent-barrier
// why: Both blocks are chosen elsewhere, so neither is the single thread that a bare `dim3` stands for.
static void fit(int n, dim3& block) { block.x = n < 256 ? n : 256; }
__global__ void first(float* x) {
  if (threadIdx.x == 0) __syncthreads();  // expect: divergent-barrier
}
__global__ void second(float* x) {
  if (threadIdx.x == 0) __syncthreads();  // expect: divergent-barrier
}
void run(float* x, int n) {
  dim3 a, b;
  fit(n, a);
  first<<<1, a>>>(x);
  tuning::pick(n, b);
  second<<<1, b>>>(x);
}
