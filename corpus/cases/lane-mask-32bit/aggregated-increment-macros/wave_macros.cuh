#pragma once

#define WAVE_VOTE(p) __ballot_sync(__activemask(), (p))  // allow: lane-mask-32bit
#define COUNT_LANES(m) __popc(m)  // allow: lane-mask-32bit
