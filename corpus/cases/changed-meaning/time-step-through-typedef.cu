// case: changed-meaning
// why: HIP's host min takes ints, so a step below 1 becomes 0.
#include <cuda_runtime.h>

typedef double real_t;
struct Params { real_t dt_max, cfl, dx; };

__global__ void advance(real_t *u, real_t dt) { u[threadIdx.x] += dt; }

void step(real_t *u, const Params &p, real_t speed) {
  const real_t dt = min(p.dt_max, p.cfl * p.dx / speed); // expect: changed-meaning
  advance<<<1, 256>>>(u, dt);
}
