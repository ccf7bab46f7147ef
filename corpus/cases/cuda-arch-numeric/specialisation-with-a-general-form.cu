// case: cuda-arch-numeric
// why: Without the specialisation, the general template gives the same result.
#include <cuda_runtime.h>

template <class T> struct Twice {
  __device__ static T of(T v) { return v * T(2); }
};

#if __CUDA_ARCH__ >= 800  // note: cuda-arch-numeric
template <> struct Twice<float> {
  __device__ static float of(float v) { return v + v; }
};
#endif
