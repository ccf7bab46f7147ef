// case: compute-capability
// why: Every AMD target reports a major of 9 or more and passes for Ampere.
#include <cuda_runtime.h>

void gemm_tf32(float *c);
void gemm_fp32(float *c);

void gemm(float *c, int device) {
  cudaDeviceProp prop;
  cudaGetDeviceProperties(&prop, device); // allow: compute-capability
  auto has_tf32 = [](const cudaDeviceProp &p) { return p.major >= 8; }; // expect: compute-capability
  if (has_tf32(prop)) gemm_tf32(c); // allow: compute-capability
  else gemm_fp32(c);
}
