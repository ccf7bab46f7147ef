// The second warp skips a barrier, so its next one pairs with the first warp's, and it reads too early.
#include "harness.h"

__global__ void hand_over(int *out, int everyone) {
  __shared__ volatile int message;
  if (threadIdx.x == 0) message = 0;
  __syncthreads();
  if (threadIdx.x < 32 || everyone) __syncthreads();
  if (threadIdx.x == 0) {
    __nanosleep(1000000);
    message = 1;
  }
  __syncthreads();
  if (threadIdx.x == 32) *out = message;
}

int main(int, char **arguments) {
  int *out = counting<int>(1, -1);
  hand_over<<<1, 64>>>(out, atoi(arguments[1]));
  print(out, 1);
}
