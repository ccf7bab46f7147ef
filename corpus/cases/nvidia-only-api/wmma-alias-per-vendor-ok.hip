// case: nvidia-only-api
// why: The alias names rocWMMA on AMD and NVIDIA's library only on NVIDIA.
#include <hip/hip_runtime.h>
#ifdef __HIP_PLATFORM_AMD__
#include <rocwmma/rocwmma.hpp>
namespace wmma = rocwmma;
#else
#include <mma.h>
namespace wmma = nvcuda::wmma;
#endif

__global__ void clear_tile(float *c) {
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> acc;
  wmma::fill_fragment(acc, 0.f);
  wmma::store_matrix_sync(c, acc, 16, wmma::mem_row_major);
}
