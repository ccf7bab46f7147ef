// case: divergent-barrier
// why: The loop depends on the size of the group, not on the rank that is stored beside it.
#include <cuda_runtime.h>

class Group {
 public:
  __device__ Group() : data_{blockDim.x, threadIdx.x} {}
  __device__ unsigned size() const { return data_.size; }
  __device__ unsigned rank() const { return data_.rank; }

 private:
  struct { unsigned size, rank; } data_;
};

__global__ void fold(float* x) {
  const Group group;
  for (unsigned k = group.size() / 2; k > 0; k /= 2) {
    __syncthreads();
    if (group.rank() < k) x[group.rank()] += x[group.rank() + k];
  }
}
