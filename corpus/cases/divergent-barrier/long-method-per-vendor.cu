// case: divergent-barrier
// why: Only NVIDIA's arm of the method holds a barrier, and only half of the block calls it.
struct Tile {
  float* data;
  template <typename T>
  __device__ void flush(T* out, int n) {
    for (int i = 0; i < n; ++i) { out[i] = fmaf(data[i], data[i + n], out[i]); }
#ifndef __HIP_PLATFORM_AMD__
    __syncthreads();  // expect: divergent-barrier
#endif
  };
};
__global__ void store(Tile tile, float* out, int n) {
  if (threadIdx.x < 64) tile.flush(out, n);  // allow: divergent-barrier
  __syncthreads();
}
