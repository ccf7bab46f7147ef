// case: shared-size-exceeded -- --target gfx1100
// why: A float4 aligns the record to 16, so it takes 32 bytes and the array 81920.
#include <hip/hip_runtime.h>

struct Particle {
  float4 position;
  short kind;
};

using Cell = Particle[40];

__global__ void neighbours(const Particle* in, Particle* out) {
  __shared__ Cell cells[64];  // expect: shared-size-exceeded
  cells[threadIdx.x][blockIdx.x] = in[threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = cells[63 - threadIdx.x][blockIdx.x];
}
