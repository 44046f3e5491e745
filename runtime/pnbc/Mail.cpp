#include "pnbc/Mail.h"

#include <sched.h>

namespace mpi2gpu::pnbc {

/// Removes the oldest entry with that key, if there is one.
template <typename Map>
static auto takeFirst(Map &Entries, const typename Map::key_type &Key) {
  const auto First = Entries.lower_bound(Key);
  return First != Entries.end() && First->first == Key
             ? Entries.extract(First)
             : typename Map::node_type();
}

void Mail::send(int Peer, Name Subject, Body Words) {
  auto Letter =
      std::make_shared<std::vector<int64_t>>(Words.begin(), Words.end());
  Letter->push_back(Subject.Hash);
  // Synchronous, so that `drain` can tell when it has arrived.
  MPI_Request Request;
  PMPI_Issend(Letter->data(), Letter->size(), MPI_INT64_T, Peer, Tag, World,
              &Request);
  finishLater(Request, std::move(Letter));
}

void Mail::expect(int Peer, Name Subject, Reader Read) {
  if (const auto Letter = takeFirst(Unexpected, {Peer, Subject.Hash}))
    Read(Letter.mapped());
  else
    Expected.emplace(Key(Peer, Subject.Hash), std::move(Read));
}

void Mail::poll() {
  for (;;) {
    int IsFound, Length;
    MPI_Status Envelope;
    PMPI_Iprobe(MPI_ANY_SOURCE, Tag, World, &IsFound, &Envelope);
    if (!IsFound)
      return;
    PMPI_Get_count(&Envelope, MPI_INT64_T, &Length);
    std::vector<int64_t> Words(Length);
    PMPI_Recv(Words.data(), Length, MPI_INT64_T, Envelope.MPI_SOURCE, Tag,
              World, MPI_STATUS_IGNORE);
    const Key From = {Envelope.MPI_SOURCE, Words.back()};
    Words.pop_back();
    if (const auto Read = takeFirst(Expected, From))
      Read.mapped()(Words);
    else
      Unexpected.emplace(From, std::move(Words));
  }
}

void Mail::finishLater(MPI_Request Request, std::shared_ptr<void> Memory) {
  Requests.push_back(Request);
  Memories.push_back(std::move(Memory));
}

void Mail::tidy() {
  if (Requests.empty())
    return;
  int Count;
  std::vector<int> Indices(Requests.size());
  PMPI_Testsome(Requests.size(), Requests.data(), &Count, Indices.data(),
                MPI_STATUSES_IGNORE);
  for (int Index : std::span(Indices).first(std::max(Count, 0)))
    Memories[Index] = nullptr;
  std::erase(Requests, MPI_REQUEST_NULL);
  std::erase(Memories, nullptr);
}

void Mail::drain() {
  for (; !Requests.empty(); sched_yield()) {
    poll();
    tidy();
  }
  MPI_Request Barrier;
  PMPI_Ibarrier(World, &Barrier);
  for (int IsDone = false; !IsDone; sched_yield()) {
    poll();
    PMPI_Test(&Barrier, &IsDone, MPI_STATUS_IGNORE);
  }
  Expected.clear();
}

} // namespace mpi2gpu::pnbc
