// case: compute-capability
// why: The driver's attribute is the same number.
#include <cuda.h>

bool has_tensor_cores(CUdevice device) {
  int generation = 0;
  cuDeviceGetAttribute(&generation, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device);  // allow: compute-capability
  return 7 <= generation;  // expect: compute-capability
}
