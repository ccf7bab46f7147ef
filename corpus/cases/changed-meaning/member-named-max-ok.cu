// case: changed-meaning
// why: Inside the class the unqualified name finds the member function.
#include <cuda_runtime.h>
#include <limits>

struct Range {
  double hi = -std::numeric_limits<double>::max();
  static double max(double a, double b) { return a > b ? a : b; }
  void include(double v) { hi = max(hi, v); }
};

__global__ void normalise(double *x, double hi) { x[threadIdx.x] /= hi; }
