// The link for where there is no window, no room in it, or no gain from it:
// ordinary messages, under a tag of the link's own.

#ifndef MPI2GPU_PNBC_LINKS_MESSAGES_H
#define MPI2GPU_PNBC_LINKS_MESSAGES_H

#include "pnbc/links/Link.h"

namespace mpi2gpu::pnbc {

class MessageOutlet final : public Outlet {
public:
  MessageOutlet(int Peer, int Tag) : Peer(Peer), Tag(Tag) {}

  bool push(const char *Data, size_t Bytes) override;

private:
  int Peer, Tag;
  MPI_Request Request = MPI_REQUEST_NULL;
  size_t Sent = 0;
};

class MessageInlet final : public Inlet {
public:
  explicit MessageInlet(int Peer);
  ~MessageInlet() override;

  int tag() const { return Tag; }
  bool pull(const Landing &Place, int &Error) override;

private:
  int Peer, Tag;
  MPI_Request Request = MPI_REQUEST_NULL;
  size_t Landed = 0;
  /// For data that is to be combined.
  std::vector<char> Piece;
};

} // namespace mpi2gpu::pnbc

#endif
