// A link carries one plan's transfers from one process to another, in order.
// Its receiving end chooses the route and owns the memory, and describes both
// in a letter, from which the sending end is made.

#ifndef MPI2GPU_PNBC_LINKS_LINK_H
#define MPI2GPU_PNBC_LINKS_LINK_H

#include "pnbc/Mail.h"
#include "pnbc/Reduction.h"
#include "pnbc/Settings.h"

namespace mpi2gpu::pnbc {

/// Where a transfer goes: `To` = what comes, or else what comes op `Operand`.
struct Landing {
  char *To;
  size_t Bytes;
  Combiner *Combine = nullptr;
  const char *Operand = nullptr;
  /// `Operand` op what comes.
  bool IsReversed = false;

  void combine(size_t Offset, const char *Data, size_t Length) const {
    const char *Own = Operand + Offset;
    Combine(To + Offset, IsReversed ? Own : Data, IsReversed ? Data : Own,
            Length);
  }
};

/// `push` and `pull` do what they can of a transfer without waiting. They are
/// called again, with the same arguments, until they return true.
class Outlet {
public:
  virtual ~Outlet() = default;
  virtual bool push(const char *Data, size_t Bytes) = 0;
  virtual bool callsMpi() const { return true; }
};

class Inlet {
public:
  virtual ~Inlet() = default;
  /// A transfer may be shorter than its landing. A longer one is cut short, and
  /// sets `Error`.
  virtual bool pull(const Landing &Place, int &Error) = 0;
  virtual bool callsMpi() const { return true; }
};

/// What a link carries from one start to the next.
struct Traffic {
  size_t Transfers = 0;
  size_t Bytes = 0;
  size_t Longest = 0;

  void add(size_t Length) {
    ++Transfers;
    Bytes += Length;
    Longest = std::max(Longest, Length);
  }
};

/// Opens the link from `Peer`, a rank of MPI_COMM_WORLD. The plan has
/// `Siblings` such links, which share a budget of memory.
std::unique_ptr<Inlet> openInlet(int Peer, Name Subject, const Traffic &Load,
                                 size_t Siblings = 1,
                                 std::optional<Route> Wish = {});

/// The sending end of a link, which takes no data until the letter has come.
class Sender {
public:
  Sender(int Peer, Name Subject);

  bool push(const char *Data, size_t Bytes) {
    return (*End || connect()) && (*End)->push(Data, Bytes);
  }
  bool callsMpi() const { return !*End || (*End)->callsMpi(); }

private:
  bool connect();

  /// Shared with the letter's reader, which closes the link if we are gone.
  std::shared_ptr<std::unique_ptr<Outlet>> End;
};

} // namespace mpi2gpu::pnbc

#endif
