// The CUDA driver names that the cases use, as HIPIFY translates them.
#pragma once
#include <hip/hip_runtime.h>

#define CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR hipDeviceAttributeComputeCapabilityMajor
#define CUdevice hipDevice_t
#define cuDeviceGetAttribute hipDeviceGetAttribute
