// case: inline-ptx
// why: The PTX is a host string written to a file, and the asm is a symbol label.
#include <cuda_runtime.h>
#include <cstdio>

extern "C" int report_error(int code) asm("lib_report_error");

static const char kListing[] = R"(
  asm volatile("mov.u32 %0, %%laneid;" : "=r"(id));
  ld.global.u32 %r1, [%rd1];
)";

void dump(FILE *f) { std::fputs(kListing, f); }

__global__ void clear(int *x) { x[threadIdx.x] = 0; }
