// case: divergent-barrier
// why: Only `scale` differs between threads. `exchange` is the same for all.
struct Step { float scale; bool exchange; };
__global__ void gather(Step step, float* out) {
  if (threadIdx.x < 3) {
    if (threadIdx.x == 1) step.scale = 0.5f;
    out[threadIdx.x] *= step.scale;
  }
  if (step.exchange) __syncthreads();
}
