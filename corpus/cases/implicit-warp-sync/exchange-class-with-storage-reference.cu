// case: implicit-warp-sync
// why: The method reads a neighbour's slot straight after each lane writes its own.
#include <cuda_runtime.h>

struct WarpExchange {
  struct TempStorage {
    float slot[128];
  };
  TempStorage& storage;
  __device__ explicit WarpExchange(TempStorage& s) : storage(s) {}
  __device__ float swap(float v) {
    storage.slot[threadIdx.x] = v;  // allow: implicit-warp-sync
    return storage.slot[threadIdx.x ^ 1];  // expect: implicit-warp-sync
  }
};

__global__ void swap_pairs(float* x) {
  __shared__ WarpExchange::TempStorage storage;  // allow: implicit-warp-sync
  x[threadIdx.x] = WarpExchange(storage).swap(x[threadIdx.x]);  // allow: implicit-warp-sync
}
