// A queue lock that needs no memory but the program's own variable, and in
// which a waiter watches only its own copy of that.

#include "shmem/Locks.h"

#include "shmem/Access.h"

namespace mpi2gpu::shmem {
namespace {

/// Ranks are named by their number plus one.
struct Lock {
  /// Only that of rank `Home` is used.
  uint32_t Last;
  /// Twice the rank that comes after this one, plus `Held`.
  uint32_t Link;
};
static_assert(sizeof(Lock) == sizeof(long));

constexpr int Home = 0;
constexpr uint32_t Held = 1;

} // namespace

static Lock &lockIn(volatile long *Variable) {
  return *reinterpret_cast<Lock *>(
      locateNumber(Variable, sizeof(Lock), platform::rank()).Address);
}

static uint32_t self() { return platform::rank() + 1; }
static uint32_t linkOf(const Lock &Own) { return core::loadAtOnce(&Own.Link); }

static void grant(Lock &Own, int Rank) {
  update(WordUpdate::Or, &Own.Link, Held, Rank);
}

void setLock(volatile long *Variable) {
  Lock &Own = lockIn(Variable);
  if (linkOf(Own) & Held)
    refuse("this PE holds the lock already, or it did not start as 0");
  fence();
  const uint32_t Previous =
      fetchAndUpdate(WordUpdate::Swap, &Own.Last, self(), Home);
  if (!Previous)
    return grant(Own, platform::rank());
  update(WordUpdate::Or, &Own.Link, 2 * self(), Previous - 1);
  core::watched::await([&] { return linkOf(Own) & Held; });
}

bool tryLock(volatile long *Variable) {
  Lock &Own = lockIn(Variable);
  fence();
  if (fetchAndUpdate(WordUpdate::CompareAndSwap, &Own.Last, self(), Home, 0U)) {
    core::poll();
    return false;
  }
  grant(Own, platform::rank());
  return true;
}

void clearLock(volatile long *Variable) {
  Lock &Own = lockIn(Variable);
  if (!(linkOf(Own) & Held))
    refuse("this PE does not hold the lock");
  core::complete();
  if (linkOf(Own) != Held ||
      fetchAndUpdate(WordUpdate::CompareAndSwap, &Own.Last, 0U, Home, self()) !=
          self()) {
    core::watched::await([&] { return linkOf(Own) != Held; });
    grant(Own, linkOf(Own) / 2 - 1);
  }
  update(WordUpdate::Swap, &Own.Link, 0U, platform::rank());
}

} // namespace mpi2gpu::shmem
