#pragma once

#if defined(__gfx908__) || defined(__gfx90a__) || defined(__gfx942__) || defined(__gfx950__)
#define CDNA
#endif
#if defined(__gfx1030__)
#define RDNA2
#endif
#if defined(__GFX11__)
#define RDNA3
#endif
#if defined(__GFX12__)
#define RDNA4
#endif
