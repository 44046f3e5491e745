// The index of a long queue.
//
// A message from source 3 with tag 7 matches four patterns: (3, 7), (any, 7),
// (3, any) and (any, any). So a message is filed under all four and sought
// under the receive's one, and a receive is filed under its one and sought
// under the message's four. Chains keep the order of arrival, as do slot
// numbers.
//
// Slots are never reused. When they run out the index is dropped, and the next
// long search builds one for twice the queue's length: constant work an entry.

#include "core/MatchQueue.h"

#include "platform/Heap.h"

namespace mpi2gpu::core {

class MatchIndex {
public:
  /// Returns null if the heap is full; searching then stays slow but right.
  static MatchIndex *create(uint32_t Length, MatchQueue::Holds Content) {
    uint32_t Capacity = 64;
    while (Capacity < 2 * Length)
      Capacity *= 2;
    auto *Index = static_cast<MatchIndex *>(platform::allocate(
        sizeof(MatchIndex) + Capacity * (sizeof(Slot) + sizeof(Chain))));
    if (!Index)
      return nullptr;
    Index->Capacity = Capacity;
    Index->Used = 0;
    Index->HoldsMessages = Content == MatchQueue::Holds::Messages;
#pragma clang loop unroll(disable) vectorize(disable)
    for (uint32_t Bucket = 0; Bucket < Capacity; ++Bucket)
      Index->chains()[Bucket].First = None;
    return Index;
  }

  bool isFull() const { return Used == Capacity; }

  [[gnu::noinline]] void add(QueueEntry &Entry) {
    Entry.Slot = Used++;
    slots()[Entry.Slot].Entry = &Entry;
#pragma clang loop unroll(disable)
    for (uint32_t Form = 0; Form < (HoldsMessages ? Forms : 1); ++Form) {
      Chain &Bucket = chainOf(Entry.Label, Form);
      uint32_t Filing = Entry.Slot * Forms + Form;
      next(Filing) = None;
      (Bucket.First == None ? Bucket.First : next(Bucket.Last)) = Filing;
      Bucket.Last = Filing;
    }
  }

  /// Searches unlink the entry's filings when they come upon them.
  void remove(const QueueEntry &Entry) { slots()[Entry.Slot].Entry = nullptr; }

  QueueEntry *find(const Envelope &Label) {
    QueueEntry *Oldest = nullptr;
#pragma clang loop unroll(disable)
    for (uint32_t Form = 0; Form < (HoldsMessages ? 1 : Forms); ++Form) {
      QueueEntry *Found = findIn(chainOf(Label, Form), Label);
      if (Found && (!Oldest || Found->Slot < Oldest->Slot))
        Oldest = Found;
    }
    return Oldest;
  }

private:
  static constexpr uint32_t Forms = 4;
  static constexpr uint32_t None = UINT32_MAX;

  struct Slot {
    QueueEntry *Entry;
    uint32_t Next[Forms];
  };
  struct Chain {
    uint32_t First;
    uint32_t Last;
  };

  Slot *slots() { return reinterpret_cast<Slot *>(this + 1); }
  Chain *chains() { return reinterpret_cast<Chain *>(slots() + Capacity); }
  uint32_t &next(uint32_t Filing) {
    return slots()[Filing / Forms].Next[Filing % Forms];
  }

  Chain &chainOf(const Envelope &Label, uint32_t Form) {
    constexpr uint64_t Scatter = 0x9e3779b97f4a7c15;
    uint32_t Source = Form & 1 ? Envelope::AnySource : Label.Source;
    uint32_t Tag = Form & 2 ? Envelope::AnyTag : Label.Tag;
    uint64_t Hash = (Label.Context * Scatter + Source) * Scatter + Tag;
    return chains()[(Hash * Scatter >> 32) * Capacity >> 32];
  }

  QueueEntry *findIn(Chain &Bucket, const Envelope &Label) {
    uint32_t Previous = None;
    for (uint32_t Filing = Bucket.First; Filing != None;
         Filing = next(Filing)) {
      if (QueueEntry *Entry = slots()[Filing / Forms].Entry) {
        if (Entry->Label.matches(Label))
          return Entry;
        Previous = Filing;
        continue;
      }
      (Previous == None ? Bucket.First : next(Previous)) = next(Filing);
      if (Bucket.Last == Filing)
        Bucket.Last = Previous;
    }
    return nullptr;
  }

  alignas(Slot) uint32_t Capacity;
  uint32_t Used;
  bool HoldsMessages;
};

[[gnu::noinline]] QueueEntry *MatchQueue::search(uint64_t Context, int Source,
                                                 int Tag, Holds Content) {
  const Envelope Label{Context, Source, Tag};
  if (Index)
    return Index->find(Label);

  constexpr uint32_t LongSearch = 32;
  uint32_t Length = 0;
  QueueEntry *Found = Head;
  for (; Found && !Found->Label.matches(Label); Found = Found->Next)
    ++Length;
  if (Length < LongSearch)
    return Found;

  for (QueueEntry *Entry = Found; Entry; Entry = Entry->Next)
    ++Length;
  Index = MatchIndex::create(Length, Content);
  for (QueueEntry *Entry = Head; Index && Entry; Entry = Entry->Next)
    Index->add(*Entry);
  return Found;
}

[[gnu::noinline]] void MatchQueue::addToIndex(QueueEntry &Entry) {
  if (Index->isFull())
    dropIndex();
  else
    Index->add(Entry);
}

[[gnu::noinline]] void MatchQueue::removeFromIndex(const QueueEntry &Entry) {
  if (Head)
    Index->remove(Entry);
  else
    dropIndex();
}

void MatchQueue::dropIndex() {
  platform::release(Index);
  Index = nullptr;
}

} // namespace mpi2gpu::core
