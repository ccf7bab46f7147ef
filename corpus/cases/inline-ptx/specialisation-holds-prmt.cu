// case: inline-ptx
// why: The kernel uses the specialisation, whose PTX reaches AMD.
#include <cuda_runtime.h>

template <int Bits>
struct Unpack {
  static __device__ unsigned run(unsigned q) { return q & ((1u << Bits) - 1); }
};

template <>
struct Unpack<8> {
  static __device__ unsigned run(unsigned q) {
    unsigned r;
    asm("prmt.b32 %0, %1, %2, %3;\n" : "=r"(r) : "r"(q), "n"(0x64646464), "n"(0x5250)); // expect: inline-ptx
    return r;
  }
};

__global__ void dequantise(unsigned *q) { q[threadIdx.x] = Unpack<8>::run(q[threadIdx.x]); } // allow: inline-ptx
