// case: shared-size-exceeded -- --deep --target gfx942
// why: With 32 items of 16 bytes for each of 128 threads, the request is exactly the limit.
#include "scan.cuh"

template void launch_scan<c10::complex<double>>(const at::Tensor&, c10::Device);
