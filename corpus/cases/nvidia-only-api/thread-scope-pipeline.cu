// case: nvidia-only-api
// why: HIP has no cuda::pipeline.
#include <cuda_runtime.h>
#include <cuda/pipeline> // expect: nvidia-only-api

__global__ void stage(const float *in, float *out) {
  __shared__ float tile[256];
  auto pipe = cuda::make_pipeline(); // allow: nvidia-only-api
  pipe.producer_acquire(); // allow: nvidia-only-api
  cuda::memcpy_async(&tile[threadIdx.x], in + threadIdx.x, sizeof(float), pipe); // allow: nvidia-only-api
  pipe.producer_commit(); // allow: nvidia-only-api
  pipe.consumer_wait(); // allow: nvidia-only-api
  out[threadIdx.x] = tile[threadIdx.x];
}
