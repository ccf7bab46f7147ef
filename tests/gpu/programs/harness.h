// Each program prints one word or number for each thing that it observes.
#pragma once
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <vector>

template <class T>
T *to_device(const std::vector<T> &values) {
  T *pointer = nullptr;
  cudaMalloc(&pointer, values.size() * sizeof(T));
  cudaMemcpy(pointer, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice);
  return pointer;
}

// first, first + 1, ...
template <class T>
T *counting(int count, int first = 0) {
  std::vector<T> values(count);
  for (T &value : values) value = first++;
  return to_device(values);
}

// Waits for the kernels. One that hangs ends with the process, so the GPU stays usable.
inline void finish() {
  cudaError_t status = cudaGetLastError();
  if (status == cudaSuccess) {
    for (int waited = 0; (status = cudaStreamQuery(0)) == cudaErrorNotReady && waited < 3000; ++waited) usleep(1000);
  }
  if (status == cudaSuccess) return;
  puts(status == cudaErrorNotReady ? "hang" : cudaGetErrorName(status));
  fflush(stdout);
  _exit(0);
}

template <class T>
void print(const T *pointer, int count) {
  finish();
  std::vector<T> values(count);
  cudaMemcpy(values.data(), pointer, count * sizeof(T), cudaMemcpyDeviceToHost);
  for (T value : values) printf("%lld\n", (long long)value);
}
