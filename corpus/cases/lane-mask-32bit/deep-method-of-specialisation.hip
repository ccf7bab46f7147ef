// case: lane-mask-32bit -- --deep
// why: `enable_if` picks the specialisation for integers, whose method returns the ballot in the key's 32 bits.
#include <hip/hip_runtime.h>
#include <type_traits>

template <class Key, class = void> struct Voter;

template <class Key>
struct Voter<Key, std::enable_if_t<std::is_integral_v<Key>>> {
  using Word = std::make_unsigned_t<Key>;
  static __device__ Word vote(Key key) {
    return __ballot(key > 0);  // expect: lane-mask-32bit
  }
};

template <class Key>
__global__ void count_positive(const Key* keys, int* total) {
  auto votes = Voter<Key>::vote(keys[threadIdx.x]);
  if (threadIdx.x == 0) *total = __popcll(votes);
}

void count(const int* keys, int* total) { count_positive<<<1, 64>>>(keys, total); }
