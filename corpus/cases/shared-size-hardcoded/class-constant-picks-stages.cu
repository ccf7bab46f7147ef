// case: shared-size-hardcoded
// why: The stage count fills 100 KiB, more than most AMD targets have.
#include <cuda_runtime.h>

struct Limits {
  static constexpr int kSmemCapacity = 102400;  // expect: shared-size-hardcoded
};

__global__ void pipeline(float* x, int stages) {
  extern __shared__ float buffers[];
  buffers[threadIdx.x * stages] = x[threadIdx.x];
}

void launch(float* x, int stage_bytes) {
  const int stages = Limits::kSmemCapacity / stage_bytes;  // allow: shared-size-hardcoded
  pipeline<<<1, 256, stages * stage_bytes>>>(x, stages);  // allow: shared-size-hardcoded
}
