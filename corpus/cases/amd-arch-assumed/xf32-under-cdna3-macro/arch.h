#pragma once

#if defined(__gfx942__) || defined(__gfx950__) // allow: amd-arch-assumed
#define ARCH_MI300 // allow: amd-arch-assumed
#endif
