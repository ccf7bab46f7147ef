// case: shared-size-exceeded -- --deep --target gfx942
// why: A pair is stored widened, so the second launch has 65 * 64 entries of 16 bytes: 66560 in all.
#include <hip/hip_runtime.h>

template <class T> struct Pair { T first, second; };
template <class T> struct Stored { using type = T; };
template <class T> struct Stored<Pair<T>> { using type = Pair<double>; };

template <class T, int Rows> struct Tiling {
  struct Storage { typename Stored<T>::type tile[Rows][Rows + 1]; };
};

template <class Traits>
__global__ void transpose(char* bytes) {
  __shared__ typename Traits::Storage storage;
  char* staged = reinterpret_cast<char*>(&storage);
  staged[threadIdx.x] = bytes[threadIdx.x];
  __syncthreads();
  bytes[threadIdx.x] = staged[bytes[0]];
}

void run(char* bytes) {
  transpose<Tiling<float, 64>><<<1, 256>>>(bytes);
  transpose<Tiling<Pair<float>, 64>><<<1, 256>>>(bytes);  // expect: shared-size-exceeded
}
