// Argument: how many of the 256 threads stay for the barrier.
#include "harness.h"

__global__ void reverse(int *x, int n) {
  __shared__ int tile[256];
  int i = threadIdx.x;
  if (i >= n) return;
  tile[i] = x[i];
  __syncthreads();
  x[i] = tile[n - 1 - i];
}

int main(int, char **arguments) {
  int n = atoi(arguments[1]), *x = counting<int>(n);
  reverse<<<1, 256>>>(x, n);
  print(x, n);
}
