#include "Simulator/Races/Causality.h"

#include <algorithm>
#include <utility>

namespace mpi2gpu::sim {

static size_t indexOf(Scope Within) { return static_cast<size_t>(Within); }

Causality::Causality(std::span<const Warp> Warps)
    : Threads(Warps.size() * WarpSize),
      Barriers(size_t{model::MostDevices} * model::BlocksPerDevice *
               model::BarriersPerBlock) {
  for (size_t Thread = 0; Thread != Threads.size(); ++Thread) {
    Threads[Thread].Block = Warps[Thread / WarpSize].Home->Number;
    Threads[Thread].Device = Threads[Thread].Block / model::BlocksPerDevice;
  }
}

Scope Causality::scopeOf(unsigned A, unsigned B) const {
  return Threads[A].Block == Threads[B].Block     ? Scope::Block
         : Threads[A].Device == Threads[B].Device ? Scope::Device
                                                  : Scope::System;
}

const Clock &Causality::release(unsigned Thread) {
  ThreadState &Self = Threads[Thread];
  Self.Known.set(Thread, Self.Now++);
  return Self.Known;
}

/// Acquires `Left`, or leaves that to a fence if the load is relaxed.
void Causality::observe(ThreadState &Self, const Clock &Left, Scope Needed,
                        Ordering Order) {
  Clock &LastAcquired = Self.LastAcquired[indexOf(Needed)];
  if (Left == Clock() || Left == LastAcquired || Order.Within < Needed)
    return;
  if (Order.Acquires) {
    Self.Known.join(Left);
    LastAcquired = Left;
  } else if (Left != Self.LastSeen[indexOf(Needed)]) {
    Self.Seen[indexOf(Needed)].join(Left);
    Self.LastSeen[indexOf(Needed)] = Left;
  }
}

void Causality::leave(Flag &At, const Clock &Released, const ThreadState &By,
                      Scope Within) {
  if (Released == Clock())
    return;
  if (Within == Scope::Block)
    return At.Narrow[By.Block].join(Released);
  if (Within == Scope::System)
    At.Widest.join(Released);
  auto Own = std::ranges::find(At.Wide, By.Device, &DeviceRelease::Device);
  DeviceRelease &Its =
      Own == At.Wide.end() ? At.Wide.emplace_back(By.Device) : *Own;
  Its.Released.join(Released);
  Its.Sources.set(By.Block % model::BlocksPerDevice);
}

void Causality::load(unsigned Thread, Word At, Ordering Order) {
  auto Found = Flags.find(At);
  if (Found != Flags.end())
    observe(Threads[Thread], Found->second, Order);
}

void Causality::observe(ThreadState &Self, const Flag &From, Ordering Order) {
  observe(Self, From.Widest, Scope::System, Order);
  for (const DeviceRelease &Each : From.Wide)
    if (Each.Device == Self.Device)
      observe(Self, Each.Released,
              Each.Sources[Self.Block % model::BlocksPerDevice] ? Scope::Block
                                                                : Scope::Device,
              Order);
  if (auto Own = From.Narrow.find(Self.Block); Own != From.Narrow.end())
    observe(Self, Own->second, Scope::Block, Order);
}

bool Causality::store(unsigned Thread, Word At, Ordering Order) {
  ThreadState &Self = Threads[Thread];
  if (Order.Releases) {
    leave(Flags[At], release(Thread), Self, Order.Within);
    return true;
  }
  if (Self.Fenced[indexOf(Scope::Block)] == Clock())
    return false;
  Flag &Its = Flags[At];
  Clock Wider;
  for (Scope Each : {Scope::System, Scope::Device, Scope::Block}) {
    const Clock &Fenced = Self.Fenced[indexOf(Each)];
    if (std::exchange(Wider, Fenced) != Fenced)
      leave(Its, Fenced, Self, std::min(Each, Order.Within));
  }
  return true;
}

void Causality::loadFromHost(unsigned Thread, Ordering Order) {
  observe(Threads[Thread], Host, Scope::System, Order);
}

void Causality::storeToHost(unsigned Thread, Ordering Order) {
  Host.join(Order.Releases ? release(Thread)
                           : Threads[Thread].Fenced[indexOf(Scope::System)]);
}

void Causality::fence(unsigned Thread, Ordering Order) {
  ThreadState &Self = Threads[Thread];
  size_t Scopes = indexOf(Order.Within) + 1;
  for (Clock &Each : std::span(Self.Seen, Scopes))
    Self.Known.join(std::exchange(Each, {}));
  if (Order.IsSequential)
    observe(Self, SequentialFences, Order);
  std::fill_n(Self.Fenced, Scopes, release(Thread));
  if (Order.IsSequential)
    leave(SequentialFences, Self.Known, Self, Order.Within);
}

void Causality::gather(Clock &Into, const Warp &W, LaneMask Lanes) {
  for (unsigned Lane : LanesOf{Lanes})
    Into.join(release(W.FirstThread + Lane));
}

void Causality::spread(const Clock &From, const Warp &W, LaneMask Lanes) {
  for (unsigned Lane : LanesOf{Lanes})
    Threads[W.FirstThread + Lane].Known.join(From);
}

void Causality::meet(const Warp &W, LaneMask Lanes) {
  Clock All;
  gather(All, W, Lanes);
  spread(All, W, Lanes);
}

} // namespace mpi2gpu::sim
