// case: lane-mask-32bit
// why: On 64 lanes a unanimous ballot is not UINT_MAX, so the loop never ends.
#include <hip/hip_runtime.h>
#include <climits>

__global__ void find_roots(const int* parent, int* root) {
  int node = blockIdx.x * blockDim.x + threadIdx.x;
  while (__ballot(parent[node] == node) != UINT_MAX) {  // expect: lane-mask-32bit
    node = parent[node];
  }
  root[blockIdx.x * blockDim.x + threadIdx.x] = node;
}
