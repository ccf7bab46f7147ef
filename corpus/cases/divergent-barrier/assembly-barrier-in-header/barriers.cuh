__device__ inline void whole_block() {
#ifdef __HIP_PLATFORM_AMD__
  asm volatile("s_barrier" ::: "memory");  // allow: divergent-barrier
#else
  asm volatile("bar.sync 0;" ::: "memory");  // allow: divergent-barrier
#endif
}
