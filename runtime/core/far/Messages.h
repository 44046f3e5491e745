// Messages between devices.
//
// A short one travels whole, if the receiver's device has room for it. Each
// device lends every other a part of its pool, which the sender's courier keeps
// count of and is given back as the messages are received.
//
// Any other is only offered. The offer waits in the mailbox like a message, its
// receive sends a clearance, and the data then streams from buffer to buffer.
// So nothing that arrives has to wait for memory, however slow the receiver.

#ifndef MPI2GPU_CORE_FAR_MESSAGES_H
#define MPI2GPU_CORE_FAR_MESSAGES_H

#include "core/far/Courier.h"

namespace mpi2gpu::core::far {

void startSend(Transfer &Send, int To, Completes When);
bool cancelSend(Transfer &Send, int To);

/// Gives a far message to its receive, which is null if the message's first
/// `SmallMessage` bytes have been taken already. No mailbox may be locked.
void deliver(const Transfer &Message, Transfer *Receive);

/// A copy on the heap of a message that is still in its packet.
Transfer &keep(const Transfer &Message);

// For the courier.
void wrapSend(Parcel &Message, Transfer &Send);
void serveMessages(const Packet &Arrived);

} // namespace mpi2gpu::core::far

#endif
