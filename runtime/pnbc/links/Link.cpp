#include "pnbc/links/Link.h"

#include "pnbc/Engine.h"
#include "pnbc/links/Messages.h"
#include "pnbc/links/Ring.h"

namespace mpi2gpu::pnbc {

static Route chooseRoute(int Peer, const Traffic &Load) {
  const Engine &Here = engine();
  if (Here.Job.isNear(Peer))
    return Route::Shared;
  if (Here.Wishes.Network)
    return *Here.Wishes.Network;
  auto TimeOver = [&](const plan::Link &Costs) {
    return Costs.Alpha * Load.Transfers + Costs.Beta * Load.Bytes;
  };
  return TimeOver(Here.Costs.Window) <= TimeOver(Here.Costs.Messages)
             ? Route::Window
             : Route::Messages;
}

std::unique_ptr<Inlet> openInlet(int Peer, Name Subject, const Traffic &Load,
                                 size_t Siblings, std::optional<Route> Wish) {
  auto Offer = [&](Route Way, size_t Where, RingShape Shape) {
    const int64_t Words[] = {int64_t(Way), int64_t(Where), Shape.Slots,
                             Shape.SlotBytes};
    engine().Letters.send(Peer, Subject, Words);
  };
  if (const Route Way = Wish ? *Wish : chooseRoute(Peer, Load);
      Way != Route::Messages) {
    const RingShape Shape = RingShape::fit(Load, Siblings);
    if (auto Ring = RingInlet::open(Way, Peer, Shape, Load)) {
      Offer(Way, Ring->offset(), Shape);
      return Ring;
    }
  }
  auto Messages = std::make_unique<MessageInlet>(Peer);
  Offer(Route::Messages, Messages->tag(), {});
  return Messages;
}

static std::unique_ptr<Outlet> acceptOffer(int Peer, Mail::Body Words) {
  const RingShape Shape = {uint32_t(Words[2]), uint32_t(Words[3])};
  switch (Route(Words[0])) {
  case Route::Shared:
    return openSharedOutlet(Peer, Words[1], Shape);
  case Route::Window:
    return openWindowOutlet(Peer, Words[1], Shape);
  case Route::Messages:
    break;
  }
  return std::make_unique<MessageOutlet>(Peer, Words[1]);
}

Sender::Sender(int Peer, Name Subject)
    : End(std::make_shared<std::unique_ptr<Outlet>>()) {
  engine().Letters.expect(Peer, Subject, [Peer, End = End](Mail::Body Words) {
    *End = acceptOffer(Peer, Words);
  });
}

bool Sender::connect() {
  engine().Letters.poll();
  return *End != nullptr;
}

} // namespace mpi2gpu::pnbc
