// Arguments: the bytes to opt in to (0 for no opt-in), and those to launch with.
#include "harness.h"

#ifndef STATIC_BYTES
#define STATIC_BYTES 0
#endif

__global__ void touch_last(int bytes, int *out) {
  extern __shared__ volatile char dynamic[];
  dynamic[bytes - 1] = 1;
#if STATIC_BYTES
  __shared__ volatile char fixed[STATIC_BYTES];
  fixed[bytes % STATIC_BYTES] = 1;
#endif
  *out = dynamic[bytes - 1];
}

int main(int, char **arguments) {
  int allowed = atoi(arguments[1]), bytes = atoi(arguments[2]), *out = counting<int>(1);
  if (allowed && cudaFuncSetAttribute(touch_last, cudaFuncAttributeMaxDynamicSharedMemorySize, allowed)) {
    puts("refused");
    return 0;
  }
  touch_last<<<1, 1, bytes>>>(bytes, out);
  print(out, 1);
}
