#define DECLARATION_ONLY
#include "prune.cuh"
