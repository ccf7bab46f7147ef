// case: nvidia-only-api
// why: AMD has no TMA and no tensor maps.
#include <cuda.h>
#include <cuda_runtime.h>

void describe(CUtensorMap *map, void *base, const cuuint64_t *size, const cuuint64_t *stride) { // allow: nvidia-only-api
  const cuuint32_t box[2] = {64, 64}, step[2] = {1, 1};
  cuTensorMapEncodeTiled(map, CU_TENSOR_MAP_DATA_TYPE_FLOAT32, 2, base, size, stride, box, step, // expect: nvidia-only-api
                         CU_TENSOR_MAP_INTERLEAVE_NONE, CU_TENSOR_MAP_SWIZZLE_NONE, // allow: nvidia-only-api
                         CU_TENSOR_MAP_L2_PROMOTION_NONE, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE); // allow: nvidia-only-api
}
