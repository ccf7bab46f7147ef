// case: warp-size-constexpr
// why: A method that only the host runs reads the device-only warpSize.
#include <hip/hip_runtime.h>

class LaunchPlan {
 public:
  explicit LaunchPlan(int rows) : rows_(rows) {}
  dim3 block() const {
    return dim3(warpSize, 4);  // expect: warp-size-constexpr
  }
  dim3 grid() const { return dim3((rows_ + 3) / 4); }

 private:
  int rows_;
};

__global__ void fill(float* x) { x[blockIdx.x * 4 + threadIdx.y] = 0.0f; }

void run(float* x, const LaunchPlan& plan) { fill<<<plan.grid(), plan.block()>>>(x); }  // allow: warp-size-constexpr
