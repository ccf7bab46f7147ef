// case: nvidia-only-api
// why: The angle brackets are shifts, a stream and nested templates.
#include <cuda_runtime.h>
#include <iostream>
#include <vector>

__global__ void zero(float* x) { x[threadIdx.x] = 0.0f; }

void launch(std::vector<std::vector<float*> >& buffers, int n) {
  std::cout << (n >> 2 > 1) << '\n';
  zero<<<1 << 2, n >> 1>>>(buffers[0][0]);
}
