// case: compute-capability
// why: gfx90a reports 9.0 and is taken for Hopper.
#include <hip/hip_runtime.h>

namespace gpu {
using Properties = hipDeviceProp_t;

class Device {
 public:
  explicit Device(int id) { (void)hipGetDeviceProperties(&props_, id); } // allow: compute-capability
  bool is_hopper() const { return props_.major == 9 && props_.minor == 0; } // expect: compute-capability

 private:
  Properties props_;
};
}

int pipeline_stages(int id) { return gpu::Device(id).is_hopper() ? 4 : 2; } // allow: compute-capability
