// One lane polls a flag that another lane of its warp sets.
#include "harness.h"

__global__ void pass_on(volatile int *turn) {
  while (*turn != 31 - threadIdx.x) {
  }
  *turn = 32 - threadIdx.x;
}

int main() {
  int *turn = counting<int>(1);
  pass_on<<<1, 32>>>(turn);
  print(turn, 1);
}
