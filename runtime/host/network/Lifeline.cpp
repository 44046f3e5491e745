#include "host/network/Lifeline.h"

#include "host/Text.h"

#include <utility>

namespace mpi2gpu::host {

static constexpr uint64_t TicksPerRound = 10;

Lifeline::Lifeline(Wire &Link, const Roster &Processes, NoteQueue &Inbox,
                   const JobOptions &Options)
    : Link(Link), Processes(Processes), Inbox(Inbox), Options(Options),
      Peers(Link.process() == 0 ? Link.processCount() : 1) {
  post();
}

void Lifeline::post() {
  Receiving = Link.receive(Wire::Anyone, Wire::Channel::Control, &Received,
                           sizeof Received);
}

void Lifeline::send(uint32_t To, const Call &Message) {
  Sending &New = Sends.emplace_back(Message);
  New.Transfer = Link.send(To, Wire::Channel::Control, &New.Sent,
                           sizeof New.Sent, /*Confirmed=*/false);
}

bool Lifeline::reclaim() {
  Sends.remove_if([&](const Sending &Each) {
    return Link.hasEnded(Each.Transfer, nullptr);
  });
  return Sends.empty();
}

void Lifeline::tally(const Call &Answer) {
  --Unanswered;
  if (!Answer.Still || !Sum) {
    Sum.reset();
    return;
  }
  Sum->Waiting += Answer.State.Waiting;
  Sum->Events += Answer.State.Events;
  Sum->SentLessReceived += Answer.State.SentLessReceived;
}

/// A round is called again until all have answered it.
void Lifeline::callRoll(const std::optional<Standstill> &Own) {
  if (Unanswered == 0) {
    if (Sum && Sum == LastSum && Sum->Waiting > 0 && Sum->SentLessReceived == 0)
      Deadlocked = true;
    LastSum = std::exchange(Sum, Own);
    Unanswered = Peers.size() - 1;
    ++Round;
  }
  ToldOfDoom = Doomed;
  ToldOfSurvey = Survey;
  for (uint32_t Process = 1; Process < Peers.size(); ++Process)
    send(Process,
         {.Round = Round, .Survey = ToldOfSurvey, .Doomed = ToldOfDoom});
}

void Lifeline::checkSilence() {
  std::chrono::seconds Limit(Options.HostTimeout);
  for (uint32_t Process = 0; Process < Peers.size(); ++Process) {
    if (Options.HostTimeout == 0 || Process == Link.process() ||
        Tick * (Ticks - Peers[Process].HeardAt) < Limit || Broken)
      continue;
    Inbox.push({Note::Topic::Failure, 0, 1,
                concat(Processes.describe(Process), " has not answered for ",
                       Options.HostTimeout,
                       " s; check that host and its network, or raise "
                       "--host-timeout")});
    Broken = true;
  }
}

void Lifeline::tend(const std::optional<Standstill> &Own) {
  bool First = Link.process() == 0;
  ++Ticks;
  for (Wire::Arrival Arrived; Link.hasEnded(Receiving, &Arrived); post()) {
    Peer &Sender = Peers[Arrived.From];
    Sender.HeardAt = Ticks;
    if (First) {
      if (std::exchange(Sender.Round, Received.Round) != Received.Round)
        tally(Received);
    } else if (Received.Dismissed) {
      FinalStatus = Received.Status;
      Dismissed = true;
    } else {
      Doomed = Received.Doomed;
      Survey = Received.Survey;
      send(0, {.Round = Received.Round,
               .Still = Own.has_value(),
               .State = Own.value_or(Standstill())});
    }
  }
  if (First && (Ticks % TicksPerRound == 0 || Doomed != ToldOfDoom ||
                Survey != ToldOfSurvey))
    callRoll(Own);
  checkSilence();
  reclaim();
}

void Lifeline::dismiss(int Status) {
  for (uint32_t Process = 1; Process < Peers.size(); ++Process)
    send(Process, {.Status = Status, .Dismissed = true});
  while (!reclaim())
    std::this_thread::yield();
}

} // namespace mpi2gpu::host
