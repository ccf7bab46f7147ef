// case: nvidia-only-api
// why: The header and the calls are NVIDIA's alone; AMD copies plainly.
#include <cuda_runtime.h>
#ifndef USE_ROCM
#include <cuda_pipeline.h>
#endif

__global__ void stage(const float* in, float* out) {
  __shared__ float tile[256];
#ifdef USE_ROCM
  tile[threadIdx.x] = in[threadIdx.x];
#else
  __pipeline_memcpy_async(&tile[threadIdx.x], &in[threadIdx.x], sizeof(float));
  __pipeline_commit();
  __pipeline_wait_prior(0);
#endif
  out[threadIdx.x] = tile[threadIdx.x];
}
