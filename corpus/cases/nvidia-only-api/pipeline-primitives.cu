// case: nvidia-only-api
// why: HIP has neither the header nor the asynchronous copy.
#include <cuda_pipeline.h>  // allow: nvidia-only-api
#include <cuda_runtime.h>

__global__ void stage(const float* in, float* out) {
  __shared__ float tile[256];
  __pipeline_memcpy_async(&tile[threadIdx.x], &in[threadIdx.x], sizeof(float));  // expect: nvidia-only-api
  __pipeline_commit();  // allow: nvidia-only-api
  __pipeline_wait_prior(0);  // allow: nvidia-only-api
  out[threadIdx.x] = tile[threadIdx.x];
}
