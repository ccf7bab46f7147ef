// case: nvidia-only-api
// why: The feature macro is off on AMD, which copies plainly.
#include <cuda_runtime.h>

#if !defined(USE_ROCM) && defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
#define ASYNC_COPY 1
#include <cuda_pipeline.h>
#else
#define ASYNC_COPY 0
#endif

__global__ void stage(const float *in, float *out) {
  __shared__ float tile[256];
#if ASYNC_COPY
  __pipeline_memcpy_async(tile + threadIdx.x, in + threadIdx.x, 4);
  __pipeline_commit();
  __pipeline_wait_prior(0);
#else
  tile[threadIdx.x] = in[threadIdx.x];
#endif
  __syncthreads();
  out[threadIdx.x] = tile[255 - threadIdx.x];
}
