// case: platform-macro
// why: No compiler defines this spelling, so AMD gets a 32-bit lane mask.
#include <hip/hip_runtime.h>

#if defined(__HIP_PLATFORM_AMD) // expect: platform-macro
using lane_mask_t = unsigned long long;
#else
using lane_mask_t = unsigned;
#endif

__global__ void vote(const int *x, lane_mask_t *out) { *out = __ballot_sync(~lane_mask_t{0}, x[threadIdx.x]); }
