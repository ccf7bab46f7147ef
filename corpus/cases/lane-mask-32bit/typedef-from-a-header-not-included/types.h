#pragma once

typedef int index_t;  // allow: lane-mask-32bit
