// In place of the SDK: its keywords and types.
#define __global__
#define __device__
#define __host__
#define __shared__
#define __constant__
#define __managed__
#define __forceinline__ inline
#define __align__(bytes) __attribute__((aligned(bytes)))

#ifdef __HIP_PLATFORM_AMD__
#define __PORTLINT_MOST_ALIGNED 32
#else
#define __PORTLINT_MOST_ALIGNED 16
#endif
#define __PORTLINT_VECTORS(name, T)                                                                               \
  struct name##1 { T x; };                                                                                        \
  struct alignas(2 * sizeof(T)) name##2 { T x, y; };                                                              \
  struct name##3 { T x, y, z; };                                                                                  \
  struct alignas(sizeof(T) < 8 ? 4 * sizeof(T) : __PORTLINT_MOST_ALIGNED) name##4 { T x, y, z, w; };              \
  name##2 make_##name##2(T, T);                                                                                   \
  name##3 make_##name##3(T, T, T);                                                                                \
  name##4 make_##name##4(T, T, T, T);
__PORTLINT_VECTORS(char, signed char) __PORTLINT_VECTORS(uchar, unsigned char)
__PORTLINT_VECTORS(short, short) __PORTLINT_VECTORS(ushort, unsigned short)
__PORTLINT_VECTORS(int, int) __PORTLINT_VECTORS(uint, unsigned)
__PORTLINT_VECTORS(long, long) __PORTLINT_VECTORS(ulong, unsigned long)
__PORTLINT_VECTORS(longlong, long long) __PORTLINT_VECTORS(ulonglong, unsigned long long)
__PORTLINT_VECTORS(float, float) __PORTLINT_VECTORS(double, double)

struct dim3 {
  unsigned x, y, z;
  constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
};

#define __PORTLINT_NUMBER(name, Bits)                                                                             \
  struct name {                                                                                                   \
    name() = default;                                                                                             \
    name(float);                                                                                                  \
    operator float() const;                                                                                       \
    Bits __bits;                                                                                                  \
  };
__PORTLINT_NUMBER(__half, short) __PORTLINT_NUMBER(__nv_bfloat16, short) __PORTLINT_NUMBER(hip_bfloat16, short)
__PORTLINT_NUMBER(__nv_fp8_e4m3, char) __PORTLINT_NUMBER(__nv_fp8_e5m2, char)
struct alignas(4) __half2 { __half x, y; };
struct alignas(4) __nv_bfloat162 { __nv_bfloat16 x, y; };
using half = __half;
using half2 = __half2;
using nv_bfloat16 = __nv_bfloat16;
using nv_bfloat162 = __nv_bfloat162;
// Code for AMD may be written in either vocabulary, since it is often translated as it is built.
using __hip_bfloat16 = __nv_bfloat16;
using __hip_bfloat162 = __nv_bfloat162;

using cudaStream_t = struct __stream*;
using cudaEvent_t = struct __event*;
using hipStream_t = cudaStream_t;
using hipEvent_t = cudaEvent_t;
enum cudaError_t { cudaSuccess, hipSuccess = 0 };
using hipError_t = cudaError_t;
enum {
  cudaMemcpyHostToDevice = 1, cudaMemcpyDeviceToHost, cudaMemcpyDeviceToDevice,
  hipMemcpyHostToDevice = 1, hipMemcpyDeviceToHost, hipMemcpyDeviceToDevice,
  cudaFuncAttributeMaxDynamicSharedMemorySize = 8, hipFuncAttributeMaxDynamicSharedMemorySize = 8,
};
struct cudaDeviceProp {
  char name[256], gcnArchName[256];
  int major, minor, warpSize, multiProcessorCount, maxThreadsPerBlock, maxThreadsPerMultiProcessor;
  unsigned long totalGlobalMem, sharedMemPerBlock, sharedMemPerBlockOptin, sharedMemPerMultiprocessor;
};
using hipDeviceProp_t = cudaDeviceProp;
