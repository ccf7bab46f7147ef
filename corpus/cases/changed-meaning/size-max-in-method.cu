// case: changed-meaning
// why: Sizes above 2 GiB are cut to an int.
#include <cuda_runtime.h>
#include <cstdint>

typedef std::int64_t index_t;

class Pool {
 public:
  void reserve(size_t bytes) {
    capacity_ = max(capacity_, bytes);  // expect: changed-meaning
    cudaMalloc(&data_, capacity_);
  }
  index_t clamp(index_t offset, index_t end) const {
    return min(offset, end);  // expect: changed-meaning
  }

 private:
  void* data_ = nullptr;
  size_t capacity_ = 0;
};
