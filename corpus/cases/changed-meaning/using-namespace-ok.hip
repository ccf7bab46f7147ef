// case: changed-meaning
// why: The directive brings in the standard templates.
#include <hip/hip_runtime.h>
#include <algorithm>

using namespace std;

__global__ void zero(char* x) { x[threadIdx.x] = 0; }

double tolerance(double absolute, double relative) { return max(absolute, relative); }
