// case: inline-ptx,amd-arch-assumed
// why: Each vendor's build finds the header in its own folder.
#include <target_lane.h>
__global__ void lanes(int* out) { out[threadIdx.x] = lane_index(); }
