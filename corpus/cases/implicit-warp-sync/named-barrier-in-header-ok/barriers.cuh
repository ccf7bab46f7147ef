template <int kId, int kThreads> __device__ void wait_for() {
  asm volatile("barrier.cta.sync %0, %1;" ::"n"(kId), "n"(kThreads) : "memory");
}
