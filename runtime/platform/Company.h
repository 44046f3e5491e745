// Ranks that run in step: some lanes of a warp on a GPU, and one rank alone on
// the CPU.
//
// Lanes that part ways take turns, and hardware does not bring them together
// again after a loop that waits. So whatever waits notes its company first:
//
//   const Company With = Company::now();
//   ...                                   // takes a lock, say
//   With.rejoin();
//
// The functions that ask or join a company block until all its ranks have made
// the same call. None of those may meanwhile wait for what another of them has
// yet to do.

#ifndef MPI2GPU_PLATFORM_COMPANY_H
#define MPI2GPU_PLATFORM_COMPANY_H

#ifdef __NVPTX__
#include "platform/gpu/Lanes.h"
#else
#include "platform/cpu/Lanes.h"
#endif

namespace mpi2gpu::platform {

/// Whether `wake` does anything. If not, any number of ranks can wait for one
/// word, and its writer need not know them.
constexpr bool NeedsWaking = target::NeedsWaking;

class Company {
public:
  static constexpr uint32_t MostRanks = target::LaneCount;

  static Company alone() { return Company(1U << target::lane()); }
  /// Those that are making this very call together.
  static Company now() { return Company(target::activeLanes()); }
  /// This rank and so many on either side of it, as far as they could run in
  /// step with it.
  static Company around(uint32_t Below, uint32_t Above) {
    const uint32_t Lane = target::lane(), Room = target::ranksAbove();
    const uint32_t Lowest = Below < Lane ? Lane - Below : 0;
    const uint32_t Highest = Lane + (Above < Room ? Above : Room);
    return Company((2U << Highest) - (1U << Lowest));
  }

  bool operator==(const Company &) const = default;
  Company operator&(Company Other) const {
    return Company(Lanes & Other.Lanes);
  }
  Company without(Company Other) const { return Company(Lanes & ~Other.Lanes); }

  bool isEmpty() const { return !Lanes; }
  bool isAlone() const { return MostRanks == 1 || !(Lanes & (Lanes - 1)); }
  bool holds(int Rank) const {
    const uint32_t Lane = Rank - rank() + target::lane();
    return Lane < MostRanks && Lanes >> Lane & 1;
  }
  /// How many consecutive ranks below or above this one it holds.
  uint32_t runBelow() const {
    return __builtin_clzg(~(Lanes << 1 << (31 - target::lane())), 32);
  }
  uint32_t runAbove() const {
    return __builtin_ctzg(~(Lanes >> 1 >> target::lane()), 32);
  }

  /// All that its ranks did before is then visible to each.
  void rejoin() const { target::joinLanes(Lanes); }
  /// Says that these ranks do nothing but `rejoin` this one. They are in no
  /// wait of their own, so the next rank above them speaks for them when the
  /// host asks (Waiting.h). It must `dropPassengers` before it rejoins them.
  void takeAsPassengers() const { target::setPassengers(Lanes); }
  static void dropPassengers() { target::setPassengers(0); }
  /// The ranks for which the condition holds.
  Company where(bool Condition) const {
    return Company(target::lanesWhere(Lanes, Condition));
  }
  /// The ranks that pass the same key as this one.
  Company alike(uint64_t Key) const {
    return Company(target::lanesAlike(Lanes, Key));
  }
  /// What the rank `Distance` below this one passes. Undefined unless that is
  /// in the company.
  uint64_t fromBelow(uint32_t Distance, uint64_t Value) const {
    return target::fromLaneBelow(Lanes, Distance, Value);
  }

private:
  explicit Company(uint32_t Lanes) : Lanes(Lanes) {}

  uint32_t Lanes;
};

} // namespace mpi2gpu::platform

#endif
