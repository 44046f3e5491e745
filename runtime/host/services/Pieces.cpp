#include "host/services/Pieces.h"

#include <algorithm>
#include <unistd.h>
#include <vector>

namespace mpi2gpu::host {

using Pieces = std::vector<abi::FilePiece>;

static std::optional<Pieces> takePieces(Request &Asked) {
  Pieces Taken;
  uint64_t Room = abi::LongestTransfer;
  for (int64_t Count = Asked.number(1); Count > 0; --Count) {
    auto Piece = Asked.Data.object<abi::FilePiece>();
    if (!Piece || Piece->Size > Room || Piece->Offset < 0 ||
        Piece->Offset > INT64_MAX - int64_t(Piece->Size))
      return std::nullopt;
    Room -= Piece->Size;
    Taken.push_back(*Piece);
  }
  return Taken;
}

static int64_t endOf(abi::FilePiece Piece) { return Piece.Offset + Piece.Size; }

/// Repeats `pread` or `pwrite` until all is moved or the file ends.
template <typename Function, typename Byte>
static Outcome moveAll(Function Move, int Descriptor, Byte *Data,
                       abi::FilePiece Piece) {
  size_t Done = 0;
  while (Done < Piece.Size) {
    Outcome Step = outcomeOf(
        Move(Descriptor, Data + Done, Piece.Size - Done, Piece.Offset + Done));
    if (Step == 0)
      break;
    if (Step < 0 && Step != -EINTR)
      return Step;
    Done += std::max<Outcome>(Step, 0);
  }
  return Done;
}

Outcome readPieces(Request &Asked, int Descriptor) {
  // Reading through a gap of this size costs less than another system call.
  constexpr int64_t WidestGap = 4096;
  std::optional<Pieces> All = takePieces(Asked);
  if (!All)
    return -EINVAL;
  std::string Span;
  for (auto First = All->begin(); First != All->end();) {
    auto Last = First;
    while (Last + 1 != All->end() && Last[1].Offset >= endOf(*Last) &&
           Last[1].Offset - endOf(*Last) <= WidestGap &&
           endOf(Last[1]) - First->Offset <= int64_t(abi::LongestTransfer))
      ++Last;
    const int64_t Start = First->Offset;
    Span.resize(endOf(*Last) - Start);
    Outcome Got = moveAll(pread, Descriptor, Span.data(), {Start, Span.size()});
    if (Got < 0)
      return Got;
    for (; First <= Last; ++First) {
      const int64_t Skipped = std::min(First->Offset - Start, Got);
      const uint64_t Size = std::min<uint64_t>(First->Size, Got - Skipped);
      Asked.Reply.append(Span, Skipped, Size);
      if (Size < First->Size)
        return Asked.Reply.size();
    }
  }
  return Asked.Reply.size();
}

/// The gaps are left alone, since another process may be writing them.
Outcome writePieces(Request &Asked, int Descriptor) {
  std::optional<Pieces> All = takePieces(Asked);
  if (!All)
    return -EINVAL;
  uint64_t Total = 0;
  for (abi::FilePiece Piece : *All)
    Total += Piece.Size;
  if (Total != Asked.Data.rest().size())
    return -EINVAL;
  const char *Data = Asked.Data.rest().data();
  for (abi::FilePiece Piece : *All) {
    Outcome Put = moveAll(pwrite, Descriptor, Data, Piece);
    if (Put != Outcome(Piece.Size))
      return Put < 0 ? Put : -EIO;
    Data += Piece.Size;
  }
  return Total;
}

} // namespace mpi2gpu::host
