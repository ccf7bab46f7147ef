// case: cuda-arch-numeric
// why: The wrapper calls its kernel only from sm_80 up, so on AMD nothing runs.
#include <cuda_runtime.h>

template <typename Kernel>
struct enable_sm80_or_later : Kernel {
  template <typename... Args>
  __device__ void operator()(Args... args) {
#if defined __CUDA_ARCH__ && __CUDA_ARCH__ >= 800 // expect: cuda-arch-numeric
    Kernel::operator()(args...);
#endif
  }
};

struct Doubler {
  __device__ void operator()(float *x) { x[threadIdx.x] *= 2.f; }
};

__global__ void entry(float *x) { enable_sm80_or_later<Doubler>{}(x); }
