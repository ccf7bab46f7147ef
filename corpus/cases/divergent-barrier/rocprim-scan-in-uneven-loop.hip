// case: divergent-barrier
// why: Each thread runs the block scan once per element of its own stride.
#include <hip/hip_runtime.h>
#include <rocprim/rocprim.hpp>

__global__ void chunk_offsets(int* x, int n) {
  using Scan = rocprim::block_scan<int, 256>;
  __shared__ Scan::storage_type storage;
  Scan scan;
  for (int i = hipThreadIdx_x; i < n; i += 256) {  // allow: divergent-barrier
    scan.inclusive_scan(x[i], x[i], storage);  // expect: divergent-barrier
  }
}
