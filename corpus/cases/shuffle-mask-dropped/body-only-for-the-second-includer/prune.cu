#include "prune.cuh"
