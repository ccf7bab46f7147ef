// case: changed-meaning
// why: The project's template in the enclosing namespace hides HIP's min.
#include <cuda_runtime.h>

namespace solver {
template <typename T>
constexpr T min(T a, T b) { return b < a ? b : a; }

namespace detail {
double limit_step(double dt, double cap) { return min(dt, cap); }
}
}

__global__ void advance(double *u, double dt) { u[threadIdx.x] += dt; }
