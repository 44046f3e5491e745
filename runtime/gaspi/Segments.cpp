#include "gaspi/Segments.h"

#include "gaspi/Groups.h"
#include "platform/Report.h"

using namespace mpi2gpu;
using namespace mpi2gpu::gaspi;
namespace directory = core::directory;

namespace {

struct Segment : core::Listing, core::HeapObject {
  ~Segment() {
    Board->destroy();
    if (OwnsMemory)
      platform::release(Base);
  }

  bool OwnsMemory;
  /// Set while the call that makes it together with a group has timed out.
  bool IsUnfinished;
  gaspi_group_t Group;
};

} // namespace

static gaspi_number_t SegmentCount;

static Segment *own(gaspi_segment_id_t Id) {
  return static_cast<Segment *>(directory::findOwn(Id));
}

void gaspi::closeSegments() {
  for (gaspi_segment_id_t Id = 0; SegmentCount > 0; ++Id)
    if (Segment *Found = own(Id)) {
      delete Found;
      --SegmentCount;
    }
}

static bool checkNew(gaspi_segment_id_t Id, gaspi_size_t Size) {
  return require(Size > 0, GASPI_ERR_INV_SEGSIZE) &&
         require(SegmentCount < Config.segment_max, GASPI_ERR_MANY_SEG) &&
         require(Id < Config.segment_max && !own(Id), GASPI_ERR_INV_SEG);
}

static bool rejectForMemory() {
  platform::warn("%s: the heap has no room for the segment; make it larger "
                 "with --heap-size",
                 core::CurrentCall);
  return reject(GASPI_ERR_MEMALLOC);
}

static bool publish(gaspi_segment_id_t Id, void *Base, gaspi_size_t Size,
                    bool OwnsMemory) {
  auto *Board = core::NotificationBoard::create(Config.notification_num);
  if (!Board) {
    platform::release(OwnsMemory ? Base : nullptr);
    return rejectForMemory();
  }
  const core::Listing Memory{static_cast<char *>(Base), Size, Board,
                             Config.notification_num};
  directory::publish(Id, *new Segment{Memory, {}, OwnsMemory});
  ++SegmentCount;
  return true;
}

static bool allocate(gaspi_segment_id_t Id, gaspi_size_t Size,
                     gaspi_alloc_t Policy) {
  // Programs count on whole pages being aligned.
  constexpr size_t Page = 4096, CacheLine = 64;
  if (!checkNew(Id, Size))
    return false;
  void *Base = platform::allocate(Size, Size < Page ? CacheLine : Page);
  if (!Base)
    return rejectForMemory();
  if (Policy == GASPI_MEM_INITIALIZED)
    platform::clear(Base, Size);
  return publish(Id, Base, Size, /*OwnsMemory=*/true);
}

static bool bind(gaspi_segment_id_t Id, void *Base, gaspi_size_t Size) {
  return checkPointers(Base) && checkNew(Id, Size) &&
         publish(Id, Base, Size, /*OwnsMemory=*/false);
}

/// Makes the segment, unless this is a call that resumes, and meets the group.
template <typename Maker>
static bool makeTogether(gaspi_segment_id_t Id, gaspi_group_t Group,
                         gaspi_timeout_t Timeout, Maker Make) {
  Meeting *Members = meetingOf(Group);
  const Segment *Former = own(Id);
  const bool Resumes = Former && Former->IsUnfinished && Former->Group == Group;
  if (!Members || !Members->checkFreeFor(Business::Segment) ||
      (!Resumes && !Make()))
    return false;
  Segment &Made = *own(Id);
  Made.Group = Group;
  Made.IsUnfinished = !Members->attend(Business::Segment, Timeout);
  return !Made.IsUnfinished;
}

gaspi_return_t gaspi_segment_alloc(gaspi_segment_id_t Id, gaspi_size_t Size,
                                   gaspi_alloc_t Policy) {
  return leave(enter(__func__) && allocate(Id, Size, Policy));
}

gaspi_return_t gaspi_segment_bind(gaspi_segment_id_t Id, void *Base,
                                  gaspi_size_t Size,
                                  gaspi_memory_description_t) {
  return leave(enter(__func__) && bind(Id, Base, Size));
}

/// Every rank can find a segment from the start, so there is nothing to send.
gaspi_return_t gaspi_segment_register(gaspi_segment_id_t Id, gaspi_rank_t Rank,
                                      gaspi_timeout_t) {
  return leave(enter(__func__) && findLocal(Id) && checkRank(Rank));
}

gaspi_return_t gaspi_segment_create(gaspi_segment_id_t Id, gaspi_size_t Size,
                                    gaspi_group_t Group,
                                    gaspi_timeout_t Timeout,
                                    gaspi_alloc_t Policy) {
  auto Make = [&] { return allocate(Id, Size, Policy); };
  return leave(enter(__func__) && makeTogether(Id, Group, Timeout, Make));
}

gaspi_return_t gaspi_segment_use(gaspi_segment_id_t Id, void *Base,
                                 gaspi_size_t Size, gaspi_group_t Group,
                                 gaspi_timeout_t Timeout,
                                 gaspi_memory_description_t) {
  auto Make = [&] { return bind(Id, Base, Size); };
  return leave(enter(__func__) && makeTogether(Id, Group, Timeout, Make));
}

gaspi_return_t gaspi_segment_delete(gaspi_segment_id_t Id) {
  if (!enter(__func__) || !findLocal(Id))
    return LastFailure;
  Segment *Found = own(Id);
  directory::withdraw(Id);
  delete Found;
  --SegmentCount;
  return GASPI_SUCCESS;
}

gaspi_return_t gaspi_segment_num(gaspi_number_t *Count) {
  return leave(enter(__func__) && give(Count, SegmentCount));
}

gaspi_return_t gaspi_segment_list(gaspi_number_t Room,
                                  gaspi_segment_id_t *Ids) {
  if (!enter(__func__) || !require(Room >= SegmentCount, GASPI_ERR_INV_NUM) ||
      (SegmentCount > 0 && !checkPointers(Ids)))
    return LastFailure;
  for (gaspi_number_t Id = 0, Listed = 0; Listed < SegmentCount; ++Id)
    if (own(Id))
      Ids[Listed++] = Id;
  return GASPI_SUCCESS;
}

gaspi_return_t gaspi_segment_avail_local(gaspi_segment_id_t *Id) {
  if (!enter(__func__) ||
      !require(SegmentCount < Config.segment_max, GASPI_ERR_MANY_SEG))
    return LastFailure;
  gaspi_segment_id_t Free = 0;
  while (own(Free))
    ++Free;
  return leave(give(Id, Free));
}

gaspi_return_t gaspi_segment_ptr(gaspi_segment_id_t Id, void **Base) {
  return leave(enter(__func__) && findLocal(Id) && give(Base, own(Id)->Base));
}

gaspi_return_t gaspi_segment_size(gaspi_segment_id_t Id, gaspi_rank_t Rank,
                                  gaspi_size_t *Size) {
  // A program may ask until the segment is there.
  core::poll();
  core::Listing Found;
  return leave(enter(__func__) && findRemote(Found, Rank, Id) &&
               give(Size, Found.Size));
}
