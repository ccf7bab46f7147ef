// case: nvidia-only-api
// why: Only nvcc accepts a launch whose brackets are split.
#include <cuda_runtime.h>

template <typename T, int N>
__global__ void fill(T *x) { x[threadIdx.x] = N; }

void run(float *x, cudaStream_t stream) {
  auto launch = [&](int threads) {
    fill<float, 1> << <1, threads, 0, stream >> > (x); // expect: nvidia-only-api
  };
  launch(128);
}
