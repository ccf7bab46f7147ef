// case: shared-size-exceeded
// why: The storage of four stages takes 131072 bytes.
#include <cuda_runtime.h>

template <int Stages>
struct Storage {
  float a[Stages][64][64];
  float b[Stages][64][64];
};

template <int Stages>
__global__ void multiply(float* out) {
  extern __shared__ char raw[];  // allow: shared-size-exceeded
  auto& storage = *reinterpret_cast<Storage<Stages>*>(raw);
  out[threadIdx.x] = storage.a[0][0][threadIdx.x] * storage.b[0][0][threadIdx.x];
}

void launch(float* out) {
  constexpr int bytes = sizeof(Storage<4>);  // allow: shared-size-exceeded
  cudaFuncSetAttribute((const void*)multiply<4>, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);  // allow: shared-size-exceeded
  multiply<4><<<1, 64, bytes>>>(out);  // expect: shared-size-exceeded
}
