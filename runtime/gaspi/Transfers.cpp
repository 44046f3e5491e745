// Reads, writes and notifications. A call checks all of its request before it
// does any of it, so one that fails changes nothing.

#include "gaspi/Queues.h"
#include "gaspi/Segments.h"
#include "gaspi/Statistics.h"

using namespace mpi2gpu;
using namespace mpi2gpu::gaspi;
using core::Buffer;
using core::Listing;
using core::Notice;

namespace {

/// A read or a write as the program names it.
struct Request {
  gaspi_segment_id_t LocalSegment;
  gaspi_offset_t LocalOffset;
  gaspi_rank_t Rank;
  gaspi_segment_id_t RemoteSegment;
  gaspi_offset_t RemoteOffset;
  gaspi_size_t Size;
};

struct RequestList {
  gaspi_number_t Count;
  const gaspi_segment_id_t *LocalSegments;
  const gaspi_offset_t *LocalOffsets;
  gaspi_rank_t Rank;
  const gaspi_segment_id_t *RemoteSegments;
  const gaspi_offset_t *RemoteOffsets;
  const gaspi_size_t *Sizes;

  Request operator[](gaspi_number_t Index) const {
    return {LocalSegments[Index],  LocalOffsets[Index],  Rank,
            RemoteSegments[Index], RemoteOffsets[Index], Sizes[Index]};
  }
};

enum class Direction : bool { Write, Read };

/// The memory that a request means.
struct Ends {
  bool resolve(const Request &Given) {
    char *Own = locateLocal(Given.LocalSegment, Given.LocalOffset, Given.Size);
    if (!Own || !findRemote(Segment, Given.Rank, Given.RemoteSegment) ||
        !checkRange(Segment, Given.RemoteOffset, Given.Size,
                    GASPI_ERR_INV_REM_OFF))
      return false;
    Owner = Given.Rank;
    Local = Buffer::bytes(Own, Given.Size);
    Remote = Buffer::bytes(Segment.Base + Given.RemoteOffset, Given.Size);
    return require(Given.Size <= Config.transfer_size_max,
                   GASPI_ERR_INV_COMMSIZE);
  }

  void move(Direction Way) const {
    if (Way == Direction::Write)
      core::put(Owner, Remote, Local);
    else
      core::get(Local, Owner, Remote);
    Counters[Way == Direction::Write ? BytesWritten : BytesRead] += Local.Size;
  }

  int Owner;
  Buffer Local, Remote;
  /// The remote one.
  Listing Segment;
};

} // namespace

/// What a read's notification is set to.
constexpr gaspi_notification_t HasBeenRead = 1;

static bool checkIds(const Listing &Segment, gaspi_notification_id_t First,
                     gaspi_number_t Count = 1) {
  return require(uint64_t(First) + Count <= Segment.NotificationCount,
                 GASPI_ERR_INV_NOTIF_ID);
}

static bool prepare(Notice &Word, const Listing &Segment, gaspi_rank_t Rank,
                    gaspi_notification_id_t Id, gaspi_notification_t Value) {
  Word = {Segment.Board, int(Rank), Id, Value};
  return checkIds(Segment, Id) && require(Value != 0, GASPI_ERR_INV_NOTIF_VAL);
}

static bool prepare(Notice &Word, gaspi_segment_id_t Segment, gaspi_rank_t Rank,
                    gaspi_notification_id_t Id, gaspi_notification_t Value) {
  Listing Found;
  return findRemote(Found, Rank, Segment) &&
         prepare(Word, Found, Rank, Id, Value);
}

static bool post(Direction Way, const Request &Given, gaspi_queue_id_t Queue) {
  Ends Memory;
  if (!Memory.resolve(Given) || !enqueue(Queue))
    return false;
  Memory.move(Way);
  return true;
}

[[gnu::noinline]] static bool postList(Direction Way, const RequestList &List,
                                       gaspi_queue_id_t Queue) {
  if (!require(List.Count > 0 && List.Count <= Config.rw_list_elem_max,
               GASPI_ERR_INV_NUM) ||
      !checkPointers(List.LocalSegments, List.LocalOffsets, List.RemoteSegments,
                     List.RemoteOffsets, List.Sizes))
    return false;
  core::Vector<Ends> Memory;
  Memory.resize(List.Count);
  for (gaspi_number_t Index = 0; Index < List.Count; ++Index)
    if (!Memory[Index].resolve(List[Index]))
      return false;
  if (!enqueue(Queue, List.Count))
    return false;
  const core::far::Batch Together;
  for (const Ends &Each : Memory)
    Each.move(Way);
  return true;
}

static bool deliver(const Notice &Word) {
  core::notify(Word);
  return true;
}

gaspi_return_t gaspi_write(gaspi_segment_id_t Local, gaspi_offset_t LocalOffset,
                           gaspi_rank_t Rank, gaspi_segment_id_t Remote,
                           gaspi_offset_t RemoteOffset, gaspi_size_t Size,
                           gaspi_queue_id_t Queue, gaspi_timeout_t) {
  const Request Given{Local, LocalOffset, Rank, Remote, RemoteOffset, Size};
  return leave(enter(__func__) && post(Direction::Write, Given, Queue));
}

gaspi_return_t gaspi_read(gaspi_segment_id_t Local, gaspi_offset_t LocalOffset,
                          gaspi_rank_t Rank, gaspi_segment_id_t Remote,
                          gaspi_offset_t RemoteOffset, gaspi_size_t Size,
                          gaspi_queue_id_t Queue, gaspi_timeout_t) {
  const Request Given{Local, LocalOffset, Rank, Remote, RemoteOffset, Size};
  return leave(enter(__func__) && post(Direction::Read, Given, Queue));
}

gaspi_return_t gaspi_write_notify(gaspi_segment_id_t Local,
                                  gaspi_offset_t LocalOffset, gaspi_rank_t Rank,
                                  gaspi_segment_id_t Remote,
                                  gaspi_offset_t RemoteOffset,
                                  gaspi_size_t Size, gaspi_notification_id_t Id,
                                  gaspi_notification_t Value,
                                  gaspi_queue_id_t Queue, gaspi_timeout_t) {
  const Request Given{Local, LocalOffset, Rank, Remote, RemoteOffset, Size};
  Ends Memory;
  Notice Word;
  if (!enter(__func__) || !Memory.resolve(Given) ||
      !prepare(Word, Memory.Segment, Rank, Id, Value) || !enqueue(Queue))
    return LastFailure;
  core::putAndNotify(Memory.Remote.Address, Memory.Local, Word);
  Counters[BytesWritten] += Size;
  return GASPI_SUCCESS;
}

gaspi_return_t gaspi_read_notify(gaspi_segment_id_t Local,
                                 gaspi_offset_t LocalOffset, gaspi_rank_t Rank,
                                 gaspi_segment_id_t Remote,
                                 gaspi_offset_t RemoteOffset, gaspi_size_t Size,
                                 gaspi_notification_id_t Id,
                                 gaspi_queue_id_t Queue, gaspi_timeout_t) {
  const Request Given{Local, LocalOffset, Rank, Remote, RemoteOffset, Size};
  Notice Word;
  return leave(enter(__func__) &&
               prepare(Word, Local, platform::rank(), Id, HasBeenRead) &&
               post(Direction::Read, Given, Queue) && deliver(Word));
}

gaspi_return_t
gaspi_write_list(gaspi_number_t Count, const gaspi_segment_id_t *Local,
                 const gaspi_offset_t *LocalOffsets, gaspi_rank_t Rank,
                 const gaspi_segment_id_t *Remote,
                 const gaspi_offset_t *RemoteOffsets, const gaspi_size_t *Sizes,
                 gaspi_queue_id_t Queue, gaspi_timeout_t) {
  const RequestList List{Count,  Local,         LocalOffsets, Rank,
                         Remote, RemoteOffsets, Sizes};
  return leave(enter(__func__) && postList(Direction::Write, List, Queue));
}

gaspi_return_t
gaspi_read_list(gaspi_number_t Count, const gaspi_segment_id_t *Local,
                const gaspi_offset_t *LocalOffsets, gaspi_rank_t Rank,
                const gaspi_segment_id_t *Remote,
                const gaspi_offset_t *RemoteOffsets, const gaspi_size_t *Sizes,
                gaspi_queue_id_t Queue, gaspi_timeout_t) {
  const RequestList List{Count,  Local,         LocalOffsets, Rank,
                         Remote, RemoteOffsets, Sizes};
  return leave(enter(__func__) && postList(Direction::Read, List, Queue));
}

gaspi_return_t
gaspi_write_list_notify(gaspi_number_t Count, const gaspi_segment_id_t *Local,
                        const gaspi_offset_t *LocalOffsets, gaspi_rank_t Rank,
                        const gaspi_segment_id_t *Remote,
                        const gaspi_offset_t *RemoteOffsets,
                        const gaspi_size_t *Sizes, gaspi_segment_id_t Notified,
                        gaspi_notification_id_t Id, gaspi_notification_t Value,
                        gaspi_queue_id_t Queue, gaspi_timeout_t) {
  const RequestList List{Count,  Local,         LocalOffsets, Rank,
                         Remote, RemoteOffsets, Sizes};
  Notice Word;
  return leave(enter(__func__) && prepare(Word, Notified, Rank, Id, Value) &&
               postList(Direction::Write, List, Queue) && deliver(Word));
}

gaspi_return_t gaspi_read_list_notify(
    gaspi_number_t Count, const gaspi_segment_id_t *Local,
    const gaspi_offset_t *LocalOffsets, gaspi_rank_t Rank,
    const gaspi_segment_id_t *Remote, const gaspi_offset_t *RemoteOffsets,
    const gaspi_size_t *Sizes, gaspi_segment_id_t Notified,
    gaspi_notification_id_t Id, gaspi_queue_id_t Queue, gaspi_timeout_t) {
  const RequestList List{Count,  Local,         LocalOffsets, Rank,
                         Remote, RemoteOffsets, Sizes};
  Notice Word;
  return leave(enter(__func__) &&
               prepare(Word, Notified, platform::rank(), Id, HasBeenRead) &&
               postList(Direction::Read, List, Queue) && deliver(Word));
}

gaspi_return_t gaspi_notify(gaspi_segment_id_t Segment, gaspi_rank_t Rank,
                            gaspi_notification_id_t Id,
                            gaspi_notification_t Value, gaspi_queue_id_t Queue,
                            gaspi_timeout_t) {
  Notice Word;
  return leave(enter(__func__) && prepare(Word, Segment, Rank, Id, Value) &&
               enqueue(Queue) && deliver(Word));
}

gaspi_return_t gaspi_notify_waitsome(gaspi_segment_id_t Id,
                                     gaspi_notification_id_t First,
                                     gaspi_number_t Count,
                                     gaspi_notification_id_t *Result,
                                     gaspi_timeout_t Timeout) {
  const Listing *Segment = enter(__func__) ? findLocal(Id) : nullptr;
  if (!Segment || !checkPointers(Result) || !checkIds(*Segment, First, Count))
    return LastFailure;
  if (Count == 0)
    return GASPI_SUCCESS;
  uint32_t Found;
  const bool HasCome = deadlineIn(Timeout).await([&] {
    Found = Segment->Board->findSet(First, Count);
    return Found != core::NotificationBoard::None;
  });
  return leave(require(HasCome, GASPI_TIMEOUT) && give(Result, Found));
}

gaspi_return_t gaspi_notify_reset(gaspi_segment_id_t Id,
                                  gaspi_notification_id_t Which,
                                  gaspi_notification_t *Former) {
  const Listing *Segment = enter(__func__) ? findLocal(Id) : nullptr;
  if (!Segment || !checkIds(*Segment, Which))
    return LastFailure;
  const gaspi_notification_t Value = Segment->Board->take(Which);
  // A program may wait by resetting until it gets a value.
  if (Value == 0)
    core::poll();
  if (Former)
    *Former = Value;
  return GASPI_SUCCESS;
}
