// case: amd-arch-assumed
// why: Where copies are synchronous there is nothing to wait for.
__device__ void wait_for_copies() {
#if defined(__gfx950__)
  __builtin_amdgcn_s_waitcnt(0);
#endif
}
