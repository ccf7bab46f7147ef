#pragma once

namespace solver {
template <typename T>
inline T min(T a, T b) { return b < a ? b : a; }
}  // namespace solver
