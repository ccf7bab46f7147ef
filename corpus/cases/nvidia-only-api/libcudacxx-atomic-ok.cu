// case: nvidia-only-api
// why: AMD's port of the library has atomics and type traits.
#include <cuda/atomic>
#include <cuda/std/type_traits>

__global__ void count(cuda::atomic<int, cuda::thread_scope_device>* total) {
  static_assert(cuda::std::is_integral<int>::value, "");
  total->fetch_add(1, cuda::memory_order_relaxed);
}
