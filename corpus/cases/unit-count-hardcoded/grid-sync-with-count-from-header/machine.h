#pragma once

#define MI300X_CU_COUNT 304 // expect: unit-count-hardcoded
