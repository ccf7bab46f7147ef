// case: nvidia-only-api
// why: These clusters, barriers and pipelines are the project's own.
#include <cuda_runtime.h>

namespace kmeans {
struct cluster_group { int first, count; };
struct barrier { __device__ void arrive_and_wait() const { __syncthreads(); } };
struct pipeline { int stage; };
__device__ inline cluster_group this_cluster(const cluster_group *all) { return all[blockIdx.x]; }
}

__global__ void sizes(const kmeans::cluster_group *all, int *out) {
  const kmeans::cluster_group mine = kmeans::this_cluster(all);
  kmeans::barrier{}.arrive_and_wait();
  out[blockIdx.x] = mine.count;
}
