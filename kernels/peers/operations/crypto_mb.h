#pragma once

#include <crypto_mb/status.h>

#include "operation/call.h"
#include "peers/crypto_mb.h"

/* An array of one expression of `call` for each lane. */
#define AT_LANE(lane, type, member) (type)(call[lane].member)
#define EACH_CALL(type, member)                                                                    \
    (__typeof__(type)[]) {                                                                         \
        AT_LANE(0, type, member), AT_LANE(1, type, member), AT_LANE(2, type, member),              \
            AT_LANE(3, type, member), AT_LANE(4, type, member), AT_LANE(5, type, member),          \
            AT_LANE(6, type, member), AT_LANE(7, type, member)                                     \
    }

static unsigned accepted_by(mbx_status status) {
    unsigned accepted = 0;
    for (int lane = 0; lane < CB_BATCH; lane++)
        accepted |= (unsigned)(MBX_GET_STS(status, lane) == MBX_STATUS_OK) << lane;
    return accepted;
}
