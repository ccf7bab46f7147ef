// case: changed-meaning
// why: The 64-bit lengths are cut to int on HIP.
#include <cuda_runtime.h>
#include <cstdint>

void upload(char *dst, const char *src, int64_t total, int64_t chunk) {
  auto length_at = [&](int64_t offset) {
    return min(chunk, total - offset); // expect: changed-meaning
  };
  for (int64_t at = 0; at < total; at += chunk) cudaMemcpy(dst + at, src + at, length_at(at), cudaMemcpyHostToDevice);
}
