// case: nvidia-only-api -- --target mi300x
// why: MI300X has no texture functions.
#include <cuda_runtime.h>

template <typename T>
struct Sampler {
  cudaTextureObject_t tex; // allow: nvidia-only-api
  __device__ T operator()(float u, float v, int layer) const {
    return tex2DLayered<T>(tex, u, v, layer); // expect: nvidia-only-api
  }
};

__global__ void resample(Sampler<float> s, float *out) { out[threadIdx.x] = s(threadIdx.x + 0.5f, 0.5f, 0); } // allow: nvidia-only-api
