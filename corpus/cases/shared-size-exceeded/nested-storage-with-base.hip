// case: shared-size-exceeded -- --target gfx942
// why: Base and members come to 32768 + 2 * 20480 = 73728 bytes of 65536.
#include <hip/hip_runtime.h>

template <typename T, int N> struct Array { T data[N]; }; // allow: shared-size-exceeded
struct Queries { Array<float, 8192> q; }; // allow: shared-size-exceeded
struct Storage : Queries { Array<float, 5120> k, v; }; // allow: shared-size-exceeded

__global__ void attend(float *x) { // allow: shared-size-exceeded
  __shared__ Storage s; // expect: shared-size-exceeded
  s.q.data[threadIdx.x] = s.k.data[threadIdx.x] = s.v.data[threadIdx.x] = x[threadIdx.x];
  __syncthreads();
  x[threadIdx.x] = s.q.data[x[0] > 0] + s.k.data[1] + s.v.data[2];
}
