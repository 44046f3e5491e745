// The queues in which messages and receives wait for each other.

#ifndef MPI2GPU_CORE_MATCHQUEUE_H
#define MPI2GPU_CORE_MATCHQUEUE_H

#include <stdint.h>

namespace mpi2gpu::core {

/// What a message says about itself, or what a receive asks for.
struct Envelope {
  static constexpr int AnySource = -1;
  static constexpr int AnyTag = -2;

  uint64_t Context;
  int Source;
  int Tag;

  /// Either side may be the one with wildcards, which are negative.
  bool matches(const Envelope &Other) const {
    return Context == Other.Context &&
           (Source == Other.Source || (Source | Other.Source) < 0) &&
           (Tag == Other.Tag || (Tag | Other.Tag) < 0);
  }
};

struct QueueEntry {
  QueueEntry *Next;
  QueueEntry *Previous;
  Envelope Label;
  /// The entry's place in the queue's index, while there is one. Outside a
  /// queue its owner may use it.
  uint32_t Slot;
  bool IsQueued;
};

class MatchIndex;

/// A list in order of arrival, which gets a hash index once a search has been
/// long. All zero bytes are an empty queue.
class MatchQueue {
public:
  enum class Holds : bool { Messages, Receives };

  QueueEntry *front() const { return Head; }

  /// The oldest entry that matches `Label`, or null.
  QueueEntry *find(const Envelope &Label, Holds Content) {
    if (!Head || Head->Label.matches(Label))
      return Head;
    return search(Label.Context, Label.Source, Label.Tag, Content);
  }

  void append(QueueEntry &Entry) {
    Entry.Next = nullptr;
    Entry.Previous = Tail;
    Entry.IsQueued = true;
    (Tail ? Tail->Next : Head) = &Entry;
    Tail = &Entry;
    if (Index)
      addToIndex(Entry);
  }

  void remove(QueueEntry &Entry) {
    (Entry.Previous ? Entry.Previous->Next : Head) = Entry.Next;
    (Entry.Next ? Entry.Next->Previous : Tail) = Entry.Previous;
    Entry.IsQueued = false;
    if (Index)
      removeFromIndex(Entry);
  }

private:
  /// Takes the label in parts, so that the caller can keep it in registers.
  QueueEntry *search(uint64_t Context, int Source, int Tag, Holds Content);
  void addToIndex(QueueEntry &Entry);
  void removeFromIndex(const QueueEntry &Entry);
  void dropIndex();

  QueueEntry *Head;
  QueueEntry *Tail;
  MatchIndex *Index;
};

} // namespace mpi2gpu::core

#endif
