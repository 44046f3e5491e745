#include "pnbc/Calibration.h"

#include "pnbc/Engine.h"
#include "pnbc/links/Copy.h"
#include "pnbc/links/Link.h"

#include <algorithm>
#include <cstdio>

namespace mpi2gpu::pnbc {

constexpr plan::Model Typical = {
    .Near = {200, 30, 0.1}, .Far = {3000, 500, 0.2}, .Gamma = 0.05};
constexpr size_t LongBytes = 128 << 10;
constexpr int Attempts = 5;
/// On a crowded machine a transfer can take a time slice. Then two attempts do.
constexpr uint64_t MeasuringNanoseconds = 5'000'000;

/// The time for a burst of transfers to go one way, over a link of its own.
static double timeBurst(int Peer, Route Way, int Transfers, size_t Bytes) {
  const Name Subject = Name() / Transfers / Bytes / int(Way);
  const Traffic Load = {size_t(Transfers), Transfers * Bytes, Bytes};
  const std::unique_ptr<Inlet> In = openInlet(Peer, Subject, Load, 1, Way);
  Sender Out(Peer, Subject);
  std::vector<char> Data(Bytes);
  int Error;

  auto Burst = [&](bool Sends) {
    for (unsigned Done = 0, Tries = 1; Done < Load.Transfers; ++Tries)
      if (Sends ? Out.push(Data.data(), Bytes)
                : In->pull({Data.data(), Bytes}, Error))
        ++Done;
      else
        engine().relax(Tries);
  };
  const bool Leads = engine().Job.Rank == 0;
  const uint64_t Deadline = nanoseconds() + MeasuringNanoseconds;
  uint64_t Fastest = UINT64_MAX;
  // The leader's first byte says whether this is the last attempt.
  for (int Attempt = 1; !Data[0]; ++Attempt) {
    const uint64_t Start = nanoseconds();
    Data[0] = Attempt == Attempts || (Attempt > 1 && Start > Deadline);
    Burst(Leads);
    Burst(!Leads);
    Fastest = std::min(Fastest, nanoseconds() - Start);
  }
  return Fastest / 2.0;
}

/// Only rank 0's result counts.
static plan::Link timeLink(int Partner, Route Way) {
  const int Rank = engine().Job.Rank;
  if (Rank != 0 && Rank != Partner)
    return {};
  const int Peer = Partner - Rank;
  const double One = timeBurst(Peer, Way, 1, 8);
  const double Five = timeBurst(Peer, Way, 5, 8);
  const double Long = timeBurst(Peer, Way, 1, LongBytes);
  return {One, std::max(Five - One, 4.0) / 4,
          std::max(Long - One, 1.0) / LongBytes};
}

static double timeReduction() {
  std::vector<char> Left(LongBytes), Right(LongBytes);
  Combiner *Add = Reduction::find(MPI_SUM, MPI_DOUBLE).Combine;
  uint64_t Fastest = UINT64_MAX;
  for (int Attempt = 0; Attempt < Attempts; ++Attempt) {
    const uint64_t Start = nanoseconds();
    Add(Right.data(), Left.data(), Right.data(), LongBytes);
    Fastest = std::min(Fastest, nanoseconds() - Start);
  }
  return double(Fastest) / LongBytes;
}

static void measureInto(Calibration &Costs) {
  const Machine &Job = engine().Job;
  const auto Others = std::span(Job.NodeOf).subspan(1);
  auto RankOf = [&](auto Found) { return 1 + (Found - Others.begin()); };

  if (const auto Mate = std::ranges::find(Others, 0); Mate != Others.end())
    Costs.Actual.Near = timeLink(RankOf(Mate), Route::Shared);
  if (Job.Rank == 0)
    Costs.Actual.Gamma = timeReduction();

  const auto Stranger = std::ranges::find_if(Others, std::identity());
  if (Stranger == Others.end())
    return;
  Costs.Messages = timeLink(RankOf(Stranger), Route::Messages);
  if (Job.Window != MPI_WIN_NULL)
    Costs.Window = timeLink(RankOf(Stranger), Route::Window);
  const std::optional<Route> Wish = engine().Wishes.Network;
  const bool PrefersWindow =
      Wish ? Wish == Route::Window : Costs.Window.Alpha < Costs.Messages.Alpha;
  Costs.Actual.Far = Job.Window != MPI_WIN_NULL && PrefersWindow
                         ? Costs.Window
                         : Costs.Messages;
}

Calibration Calibration::measure() {
  const Engine &Here = engine();
  const plan::Model Given = Here.Wishes.Costs.value_or(Typical);
  Calibration Costs = {Given, Given, Given.Far, Given.Far};
  if (!Here.Wishes.Costs)
    measureInto(Costs);
  Costs.Actual.Cores = Costs.Steady.Cores = Here.Job.Cores;
  PMPI_Bcast(&Costs, sizeof Costs, MPI_BYTE, 0, Here.Job.World);

  if (const plan::Model &Is = Costs.Actual; Here.isReporting())
    fprintf(stderr, "pnbc: PNBC_COSTS=%.0f,%.0f,%.3g,%.0f,%.0f,%.3g,%.3g\n",
            Is.Near.Alpha, Is.Near.Overhead, Is.Near.Beta, Is.Far.Alpha,
            Is.Far.Overhead, Is.Far.Beta, Is.Gamma);
  return Costs;
}

} // namespace mpi2gpu::pnbc
