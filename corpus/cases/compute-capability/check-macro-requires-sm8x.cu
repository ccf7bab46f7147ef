// case: compute-capability
// why: The check reads gfx numbers as NVIDIA generations and turns away every AMD target.
#include <cuda_runtime.h>
#include <stdexcept>

#define REQUIRE(cond, text) do { if (!(cond)) throw std::runtime_error(text); } while (0) // allow: compute-capability

void check_device(const cudaDeviceProp *dprops) {
  REQUIRE(dprops->major == 8, "these kernels need Ampere or Ada"); // expect: compute-capability
}
