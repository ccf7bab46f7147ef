// case: divergent-spinlock
// why: Each attempt starts from what the last one found, so some lane always gets on.
#include <cuda_runtime.h>

__global__ void add_float_bits(unsigned* word, float amount) {
  unsigned old = *word;
  while (true) {
    float sum;
    memcpy(&sum, &old, sizeof(sum));
    sum += amount;
    unsigned bits;
    memcpy(&bits, &sum, sizeof(bits));
    const unsigned found = atomicCAS(word, old, bits);
    if (found == old) break;
    old = found;
  }
}
