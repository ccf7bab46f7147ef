// Prints the device's sm number, its lanes, and a block's shared memory without and with the opt-in.
#include "harness.h"

int main() {
  cudaDeviceProp device;
  if (cudaGetDeviceProperties(&device, 0)) return 1;
  printf("%d%d %d %zu %zu\n", device.major, device.minor, device.warpSize, device.sharedMemPerBlock,
         device.sharedMemPerBlockOptin);
}
