// case: shared-size-exceeded -- --deep --target gfx942
// why: For complex numbers the larger stage takes 128 * 40 * 16 = 81920 bytes. PyTorch's headers are absent.
#include "scan.cuh"

template void launch_scan<c10::complex<double>>(const at::Tensor&, c10::Device);  // allow: shared-size-exceeded
