// Numbered words that any rank may set, to tell their owner that data has come.

#ifndef MPI2GPU_CORE_NOTIFICATIONS_H
#define MPI2GPU_CORE_NOTIFICATIONS_H

#include "core/GlobalMemory.h"

namespace mpi2gpu::core {

/// Lets the ranks of other devices notify those of this one, on the terms of
/// `openGlobalMemory`.
void openNotifications();

class NotificationBoard;

/// A value, which is not 0, for one word of a board. The board is on the device
/// of `Owner`.
struct Notice {
  NotificationBoard *Board;
  int Owner;
  uint32_t Id;
  uint32_t Value;
};

/// Replaces the word, and wakes the owner. What this rank did before to the
/// memory of the owner's device is visible to the owner once that sees it.
void notify(const Notice &Word);

/// A `put` of dense data and then a `notify`. Short data shares the journey.
void putAndNotify(char *Remote, const Buffer &Local, const Notice &Word);

/// Programs ask for many words and use few, so a page of them exists only once
/// one has been set. All start as 0.
class NotificationBoard : Immovable {
public:
  static constexpr uint32_t None = UINT32_MAX;

  /// Returns null if the heap has no room.
  static NotificationBoard *create(uint32_t Count);
  void destroy();

  /// For a near rank or a courier.
  void set(uint32_t Id, uint32_t Value);

  /// For the owner: the lowest word that is set of `Count` from `First` on, or
  /// `None`.
  uint32_t findSet(uint32_t First, uint32_t Count);
  /// Makes a word 0, and returns what it was.
  uint32_t take(uint32_t Id);

private:
  static constexpr uint32_t PageLength = 256;
  using Word = Atomic<uint32_t>;

  /// The pages' addresses follow the board.
  Atomic<Word *> &pageOf(uint32_t Id) {
    return reinterpret_cast<Atomic<Word *> *>(this + 1)[Id / PageLength];
  }
  Word *addPage(uint32_t Id);

  size_t PageCount;
};

} // namespace mpi2gpu::core

#endif
