// case: lane-mask-32bit -- --deep
// why: The instantiation with a 32-bit mask is launched only on a device that has 32 lanes.
#include <hip/hip_runtime.h>
#include <type_traits>

template <int Lanes, class = void> struct Wave { using mask_t = unsigned long long; };
template <int Lanes> struct Wave<Lanes, std::enable_if_t<Lanes <= 32>> { using mask_t = unsigned; };

template <class W>
__global__ void count_set(const int* flags, int* total) {
  typename W::mask_t set = __ballot(flags[threadIdx.x]);
  if (threadIdx.x == 0) *total = __popcll(set);
}

template <int Lanes>
void launch(const int* flags, int* total) { count_set<Wave<Lanes>><<<1, Lanes>>>(flags, total); }

void count(const hipDeviceProp_t& device, const int* flags, int* total) {
  if (device.warpSize == 32) launch<32>(flags, total);
  else launch<64>(flags, total);
}
