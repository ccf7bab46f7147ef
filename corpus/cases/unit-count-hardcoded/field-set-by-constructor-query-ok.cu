// case: unit-count-hardcoded
// why: The constructor replaces the field's default with the device's count.
#include <cuda_runtime.h>

struct Context {
  int num_sms = 108;
  explicit Context(int device) {
    cudaDeviceProp prop;
    cudaGetDeviceProperties(&prop, device);
    num_sms = prop.multiProcessorCount;
  }
};

__global__ void scale(float *x, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) x[i] *= 2.f;
}

void run(const Context &ctx, float *x, int n) { scale<<<ctx.num_sms * 4, 256>>>(x, n); }
