// case: changed-meaning
// why: The using-declarations bring in the templates, which match better than int.
#include <cuda_runtime.h>
#include <algorithm>

using std::max;
using std::min;

__global__ void zero(char* x) { x[threadIdx.x] = 0; }

size_t chunk(size_t left, size_t most, double share) { return min(left, most) * max(share, 0.25); }
