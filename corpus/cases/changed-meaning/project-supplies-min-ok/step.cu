// case: changed-meaning
// why: The project's header supplies its own min, and the other is a method.
#include <cuda_runtime.h>
#include <limits>
#include "numeric.h"

namespace solver {
__global__ void zero(double* x) { x[threadIdx.x] = 0.0; }

double time_step(double stable, double left) {
  return min(stable, left) + std::numeric_limits<double>::min();
}
}  // namespace solver
