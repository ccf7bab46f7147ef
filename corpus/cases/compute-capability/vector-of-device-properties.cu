// case: compute-capability
// why: The stored properties hold gfx numbers on AMD, so gfx1100 and gfx1201 pass for Blackwell.
#include <cuda_runtime.h>
#include <vector>

static std::vector<cudaDeviceProp> all_devices;

void discover(int count) {
  all_devices.resize(count);
  for (int d = 0; d < count; ++d) cudaGetDeviceProperties(&all_devices[d], d); // allow: compute-capability
}

bool supports_fp4(int d) {
  return all_devices[d].major >= 10; // expect: compute-capability
}
