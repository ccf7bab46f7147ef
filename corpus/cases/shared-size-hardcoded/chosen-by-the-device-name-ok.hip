// case: shared-size-hardcoded -- --target gfx942,gfx950
// why: Each capacity is used only on the GPU that has it.
#include <hip/hip_runtime.h>
#include <string>

bool fits(const hipDeviceProp_t& prop, size_t lds_bytes) {
  const std::string arch = prop.gcnArchName;
  const size_t limit = arch.find("gfx95") == std::string::npos ? 64 * 1024 : 160 * 1024;
  return lds_bytes <= limit;
}
