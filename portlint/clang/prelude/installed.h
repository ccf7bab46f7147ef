// In front of an installed SDK: the machine's own C++ library, in place of library.h.
#include <algorithm>
#include <array>
#include <cassert>
#include <cfloat>
#include <climits>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <optional>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

// CUB names this outside function bodies, and the SDK declares it only for a CUDA compiler.
namespace cuda::ptx { unsigned get_sreg_laneid(); }
// <cub/cub.cuh> includes this header, which only a CUDA compiler can read.
#define _COOPERATIVE_GROUPS_MEMCPY_ASYNC
