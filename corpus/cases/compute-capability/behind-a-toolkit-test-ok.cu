// case: compute-capability
// why: The toolkit's version is too low on AMD, so the generation is never looked at.
#include <cuda_runtime.h>

bool has_wide_loads(const cudaDeviceProp& prop) { return CUDA_VERSION >= 12090 && prop.major >= 10; }
