// A put or a get joins the queue of its link, and the program goes on. Gets
// that follow each other thus proceed side by side; any other step first waits
// for them.

#include "pnbc/Executor.h"
#include "pnbc/links/Link.h"

#include <cstring>

namespace mpi2gpu::pnbc {

using plan::Step;

namespace {

/// The steps of a program that use one link.
template <typename End> struct Queue {
  End Link;
  std::vector<const Instruction *> Steps;
  size_t Reached = 0, Done = 0;
};

template <typename End> class Queues {
public:
  /// Makes a queue for each peer of the steps that `Selects`, and notes its
  /// number in `QueueOf`.
  template <typename Predicate, typename Opener>
  Queues(const std::vector<Instruction> &Code, std::vector<unsigned> &QueueOf,
         Predicate Selects, Opener Open) {
    std::map<int, std::vector<const Instruction *>> ByPeer;
    for (const Instruction &Next : Code)
      if (Selects(Next.Kind))
        ByPeer[Next.Peer].push_back(&Next);
    for (const auto &[Peer, Steps] : ByPeer) {
      Traffic Load;
      for (const Instruction *Next : Steps) {
        Load.add(Next->Bytes);
        QueueOf[Next - Code.data()] = All.size();
      }
      All.push_back({Open(Peer, Load, ByPeer.size()), Steps});
    }
    Busy.reserve(All.size());
  }

  bool isIdle() const { return Busy.empty(); }

  /// Takes the queue's next step, and tries it at once.
  template <typename Function> void reach(unsigned Number, Function Move) {
    Queue<End> &Line = All[Number];
    if (Line.Reached++ == Line.Done && !drain(Line, Move))
      Busy.push_back(&Line);
  }

  template <typename Function> void advance(Function Move) {
    std::erase_if(Busy, [&](Queue<End> *Line) { return drain(*Line, Move); });
  }

private:
  template <typename Function>
  static bool drain(Queue<End> &Line, Function Move) {
    for (; Line.Done < Line.Reached; ++Line.Done)
      if (!Move(Line.Link, *Line.Steps[Line.Done]))
        return false;
    if (Line.Done == Line.Steps.size())
      Line.Done = Line.Reached = 0;
    return true;
  }

  std::vector<Queue<End>> All;
  std::vector<Queue<End> *> Busy;
};

class LinkExecutor final : public Executor {
public:
  LinkExecutor(Program Source, Name Plan);

  void start(const Memory &Bases) override {
    Areas = &Bases;
    Position = 0;
  }
  bool advance(int &Error) override;

private:
  bool mustWaitBefore(Step::Action Kind) const {
    if (Kind == Step::Get && !IsFolding)
      return false;
    return !In.isIdle() || (Kind == Step::Wait && !Out.isIdle());
  }

  const Program Steps;
  std::vector<unsigned> QueueOf;
  Queues<std::unique_ptr<Inlet>> In;
  Queues<Sender> Out;
  const Memory *Areas = nullptr;
  size_t Position = 0;
  /// Whether the last step to join `In` was a fold.
  bool IsFolding = false;
};

} // namespace

LinkExecutor::LinkExecutor(Program Source, Name Plan)
    : Steps(std::move(Source)), QueueOf(Steps.Code.size()),
      In(
          Steps.Code, QueueOf,
          [](Step::Action Kind) {
            return Kind == Step::Get || Kind == Step::Fold;
          },
          [&](int Peer, const Traffic &Load, size_t Siblings) {
            return openInlet(Peer, Plan, Load, Siblings);
          }),
      Out(
          Steps.Code, QueueOf,
          [](Step::Action Kind) { return Kind == Step::Put; },
          [&](int Peer, const Traffic &, size_t) {
            return Sender(Peer, Plan);
          }) {}

bool LinkExecutor::advance(int &Error) {
  const Memory &At = *Areas;
  auto Push = [&](Sender &Link, const Instruction &Put) {
    return Link.push(At[Put.From], Put.Bytes);
  };
  auto Pull = [&](std::unique_ptr<Inlet> &Link, const Instruction &Get) {
    return Link->pull({At[Get.To], Get.Bytes,
                       Get.Kind == Step::Fold ? Steps.Combine : nullptr,
                       At[Get.From], Get.IsReversed},
                      Error);
  };
  Out.advance(Push);
  In.advance(Pull);

  for (; Position < Steps.Code.size(); ++Position) {
    const Instruction &Next = Steps.Code[Position];
    if (mustWaitBefore(Next.Kind))
      return false;
    switch (Next.Kind) {
    case Step::Put:
      Out.reach(QueueOf[Position], Push);
      break;
    case Step::Get:
    case Step::Fold:
      IsFolding = Next.Kind == Step::Fold;
      In.reach(QueueOf[Position], Pull);
      break;
    case Step::Copy:
      memmove(At[Next.To], At[Next.From], Next.Bytes);
      break;
    case Step::Reduce:
      Steps.Combine(At[Next.To], At[Next.From], At[Next.To], Next.Bytes);
      break;
    case Step::Wait:
      break;
    }
  }
  return In.isIdle() && Out.isIdle();
}

std::unique_ptr<Executor> makeLinkExecutor(Program Steps, Name Plan) {
  return std::make_unique<LinkExecutor>(std::move(Steps), Plan);
}

} // namespace mpi2gpu::pnbc
