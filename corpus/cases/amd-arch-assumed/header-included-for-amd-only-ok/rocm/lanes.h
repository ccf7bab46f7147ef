#pragma once

__device__ inline int first_lane(int v) { return __builtin_amdgcn_readlane(v, 0); }
