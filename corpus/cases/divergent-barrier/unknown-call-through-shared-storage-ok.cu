// case: divergent-barrier
// why: A function that is given shared storage may hand every thread the same ticket.
#include <cuda_runtime.h>

struct TicketStorage { unsigned ticket; };

template <class Source>
__global__ void ordered(float* x, Source source) {
  __shared__ TicketStorage storage;
  if (source.take(threadIdx.x, storage) == 0) __syncthreads();
  x[threadIdx.x] = 0.0f;
}
