#pragma once

namespace wave {
__device__ inline bool any(bool p) { return __any_sync(0xffffffffu, p); }
}
