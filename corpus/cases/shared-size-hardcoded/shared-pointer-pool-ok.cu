// case: shared-size-hardcoded
// why: The numbers size host buffers that are shared between owners, and count tokens.
#include <cuda_runtime.h>
#include <memory>
#include <vector>

constexpr size_t kSharedPoolChunk = 96 * 1024;
constexpr int kMaxSharedPrefixTokens = 49152;

std::shared_ptr<std::vector<char>> staging(int shared_prefix_tokens) {
  if (shared_prefix_tokens > kMaxSharedPrefixTokens) return nullptr;
  return std::make_shared<std::vector<char>>(kSharedPoolChunk);
}

__global__ void clear(char *x) { x[threadIdx.x] = 0; }
