#include "pnbc/Program.h"

namespace mpi2gpu::pnbc {

using plan::Region;
using plan::Step;

namespace {

class Resolver final : public plan::Schedule {
public:
  Resolver(const Blocks &Send, const Blocks &Receive,
           const std::vector<int> &WorldRanks)
      : Send(Send), Receive(Receive), WorldRanks(WorldRanks) {}

  std::vector<Instruction> Code;

private:
  Place resolve(const Region &Data) const {
    if (Data.In == Region::Scratch || !Data.Length)
      return {Area::Scratch, ptrdiff_t(Data.Offset)};
    const bool IsSend = Data.In == Region::Send;
    const Blocks::Block &Block = (IsSend ? Send : Receive)[Data.Block];
    const Area Plain = IsSend ? Area::Send : Area::Receive;
    const Area Packed = IsSend ? Area::PackedSend : Area::PackedReceive;
    return {Block.PackedType ? Packed : Plain,
            Block.Offset + ptrdiff_t(Data.Offset)};
  }

  bool hasJustGot(const Region &Data) const {
    return !Code.empty() && Code.back().Kind == Step::Get &&
           Code.back().To == resolve(Data) && Code.back().Bytes == Data.Length;
  }

  void add(const Step &Next) override {
    const bool HasPeer = Next.Kind == Step::Put || Next.Kind == Step::Get ||
                         Next.Kind == Step::Fold;
    if (Next.Kind == Step::Reduce && hasJustGot(Next.To)) {
      Code.back().Kind = Step::Fold;
      Code.back().From = resolve(Next.From);
      Code.back().IsReversed = true;
      return;
    }
    Code.push_back({Next.Kind, HasPeer ? WorldRanks[Next.Peer] : MPI_PROC_NULL,
                    Next.Kind == Step::Put ? Next.From.Length : Next.To.Length,
                    resolve(Next.To), resolve(Next.From)});
  }

  const Blocks &Send, &Receive;
  const std::vector<int> &WorldRanks;
};

} // namespace

Program Program::write(plan::Writer &Algorithm, const plan::Problem &Task,
                       const Blocks &Send, const Blocks &Receive,
                       const std::vector<int> &WorldRanks, Combiner *Combine) {
  Resolver Steps(Send, Receive, WorldRanks);
  Steps.writeAll(Algorithm, Task);
  return {std::move(Steps.Code), Combine, Steps.scratchBytes()};
}

} // namespace mpi2gpu::pnbc
