#pragma once

template <typename T>
struct SharedMemory {
  __device__ T* get() {
    extern __shared__ unsigned char raw[];  // allow: implicit-warp-sync
    return reinterpret_cast<T*>(raw);  // allow: implicit-warp-sync
  }
};
