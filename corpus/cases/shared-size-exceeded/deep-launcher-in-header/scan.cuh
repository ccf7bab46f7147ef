#pragma once
#include <ATen/ATen.h>
#include <c10/cuda/CUDAGuard.h>
#include <algorithm>

template <class T> struct Items { static constexpr int value = 16; };
template <class T> struct Items<c10::complex<T>> { static constexpr int value = 40; };

template <class T> struct ScanTraits {
  using value_t = T;
  static constexpr int kThreads = 128;
  static constexpr size_t kBytes = std::max({sizeof(T) * kThreads * Items<T>::value, sizeof(float) * kThreads});
};

template <class Traits>
__global__ void scan(typename Traits::value_t* values) {
  extern __shared__ char bytes[];
  auto* staged = reinterpret_cast<typename Traits::value_t*>(bytes);
  staged[threadIdx.x] = values[threadIdx.x];
  __syncthreads();
  values[threadIdx.x] = staged[0];
}

template <class T>
void launch_scan(const at::Tensor& values, c10::Device device) {
  const c10::cuda::CUDAGuard guard(device);
  TORCH_CHECK(values.is_cuda(), "not on a GPU");
  using Traits = ScanTraits<T>;
  scan<Traits><<<values.size(0), Traits::kThreads, Traits::kBytes>>>(values.data_ptr<T>());  // expect: shared-size-exceeded
}
