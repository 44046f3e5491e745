// Passive messages. A send leaves a copy with the mailboxes and returns, so a
// sender and a receiver that both only poll still meet.

#include "gaspi/Meeting.h"
#include "gaspi/Segments.h"

using namespace mpi2gpu;
using namespace mpi2gpu::gaspi;
using core::Buffer;
using core::Transfer;

/// The sends that were not done when last looked at, each before its data.
[[clang::no_destroy]] static core::Vector<Transfer *> Pending;

static bool hasRoom() {
  size_t Kept = 0;
  for (Transfer *Send : Pending)
    if (Send->isDone())
      platform::release(Send);
    else
      Pending[Kept++] = Send;
  Pending.resize(Kept);
  return Kept < Config.passive_queue_size_max;
}

gaspi_return_t gaspi_passive_send(gaspi_segment_id_t Id, gaspi_offset_t Offset,
                                  gaspi_rank_t Rank, gaspi_size_t Size,
                                  gaspi_timeout_t Timeout) {
  const char *Data = enter(__func__) ? locateLocal(Id, Offset, Size) : nullptr;
  if (!Data || !checkRank(Rank) ||
      !require(Size > 0 && Size <= Config.passive_transfer_size_max,
               GASPI_ERR_INV_COMMSIZE) ||
      !require(deadlineIn(Timeout).await(hasRoom), GASPI_TIMEOUT))
    return LastFailure;
  auto *Send =
      static_cast<Transfer *>(platform::allocate(sizeof(Transfer) + Size));
  if (!Send)
    return GASPI_ERR_MEMALLOC;
  Send->Label = {GaspiContext, platform::rank(), 0};
  Send->Data = Buffer::bytes(Send + 1, Size);
  platform::copy(Send->Data.Address, Data, Size);
  core::startSend(*Send, Rank);
  Pending.append(Send);
  return GASPI_SUCCESS;
}

gaspi_return_t gaspi_passive_receive(gaspi_segment_id_t Id,
                                     gaspi_offset_t Offset,
                                     gaspi_rank_t *Sender, gaspi_size_t Size,
                                     gaspi_timeout_t Timeout) {
  const char *Room = enter(__func__) ? locateLocal(Id, Offset, Size) : nullptr;
  if (!Room || !checkPointers(Sender))
    return LastFailure;
  // It looks first, so that a message which is too long stays where it is.
  core::Deadline Limit = deadlineIn(Timeout);
  core::Probe Next{{GaspiContext, core::Envelope::AnySource, 0},
                   /*Waits=*/Limit.isNever()};
  if (!Limit.await([&] { return core::probe(Next); }))
    return GASPI_TIMEOUT;
  if (Next.MessageSize > Size)
    return GASPI_ERR_INV_COMMSIZE;
  Transfer Receive;
  Receive.Label = Next.Label;
  Receive.Data = Buffer::bytes(Room, Size);
  core::startReceive(Receive);
  Receive.wait();
  *Sender = Next.Label.Source;
  return GASPI_SUCCESS;
}
