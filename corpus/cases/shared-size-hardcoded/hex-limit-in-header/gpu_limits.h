#pragma once

namespace gpu {
enum : unsigned { kMaxThreads = 1024 };
enum : unsigned { kMaxSharedMemPerBlock = 0xC000 }; // note: shared-size-hardcoded
}
