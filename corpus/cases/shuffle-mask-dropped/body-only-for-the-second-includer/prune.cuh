// case: shuffle-mask-dropped
// why: The first includer asks for the declaration alone, and the second compiles the body.
#include <cuda_runtime.h>

__global__ void prune(const float* distance, int* keep, float limit)
#ifdef DECLARATION_ONLY
    ;
#else
{
  for (int pair = blockIdx.x; pair < keep[0]; pair += gridDim.x) {
    const float near = fminf(distance[2 * pair], distance[2 * pair + 1]);
    const float far = fmaxf(distance[2 * pair], distance[2 * pair + 1]);
    if (!__any(near < limit)) keep[pair + 1] = 0;  // expect: shuffle-mask-dropped
    if (far < limit) atomicAdd(&keep[pair + 1], 1);
  }
}
#endif
