// case: inline-ptx
// why: The specialisation's load is PTX, with constraints that AMD refuses.
#include <cuda_runtime.h>

template <int Bytes>
struct Loader;

template <>
struct Loader<16> {
  static __device__ float4 load(const float4* p) {
    float4 v;
    asm volatile("ld.global.nc.v4.f32 {%0, %1, %2, %3}, [%4];"  // expect: inline-ptx
                 : "=f"(v.x), "=f"(v.y), "=f"(v.z), "=f"(v.w)
                 : "l"(p));
    return v;
  }
};

__global__ void copy(const float4* in, float4* out) { out[threadIdx.x] = Loader<16>::load(in + threadIdx.x); }
