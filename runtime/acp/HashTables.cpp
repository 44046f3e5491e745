// Sets and maps. A set is a map whose values are empty.
//
//   directory ─▶ a part on each of the table's ranks ─▶ a chain in each slot
//
// A key's hash chooses its part and slot, and its node lies on that part's
// rank. The lowest bit of a slot locks its chain, so any number of ranks may
// insert, find and remove at once.

#include "acp/Setup.h"

namespace mpi2gpu::acp {
namespace {

constexpr uint64_t Word = sizeof(uint64_t), Locked = 1;

/// Followed by the key, and from the next word on by the value.
struct Node {
  acp_ga_t Next;
  uint64_t Hash;
  size_t KeySize;
  size_t ValueSize;

  size_t valueOffset() const {
    return sizeof(Node) + ((KeySize + Word - 1) & -Word);
  }
  acp_pair_t entryAt(acp_ga_t At) const {
    return {{At + sizeof(Node), KeySize}, {At + valueOffset(), ValueSize}};
  }
};

uint64_t change(acp_ga_t At, WordUpdate::Operation Op, uint64_t Operand = 0) {
  return update(At, {.Op = Op, .Size = Word, .Operand = Operand});
}

/// A count of its entries, followed by the slots.
struct Part {
  acp_ga_t Home;

  size_t size() const { return change(Home, WordUpdate::Load); }
  void addToSize(int64_t Change) const {
    change(Home, WordUpdate::Add, Change);
  }
  acp_ga_t slot(uint64_t Index) const { return Home + (1 + Index) * Word; }
  acp_ga_t firstIn(uint64_t Index) const {
    return change(slot(Index), WordUpdate::Load) & ~Locked;
  }
};

/// Holds a slot's lock.
class Chain : core::Immovable {
public:
  Chain(Part In, uint64_t Index) : In(In), Slot(In.slot(Index)) {
    while ((First = change(Slot, WordUpdate::Or, Locked)) & Locked)
      core::poll();
  }
  ~Chain() { change(Slot, WordUpdate::Swap, First); }

  /// Returns the key's node or null, and leaves its header in `Found`.
  [[gnu::noinline]] acp_ga_t find(const Fetched &Key, uint64_t Hash) {
    Before = ACP_GA_NULL;
    for (acp_ga_t At = First; At; Before = At, At = Found.Next) {
      Found = read<Node>(At);
      if (Found.Hash == Hash && Key.equals(Found.entryAt(At).first))
        return At;
    }
    return ACP_GA_NULL;
  }

  bool add(const Fetched &Key, uint64_t Hash, const Fetched &Value) {
    const Node New{First, Hash, Key.size(), Value.size()};
    const size_t Size = New.valueOffset() + Value.size();
    const acp_ga_t At = allocate(Size, ownerOf(Slot));
    if (!At)
      return false;
    core::Scratch Room;
    char *Image = Room.bytes(Size).Address;
    *reinterpret_cast<Node *>(Image) = New;
    platform::copy(Image + sizeof New, Key.data(), Key.size());
    platform::copy(Image + New.valueOffset(), Value.data(), Value.size());
    write(At, Image, Size);
    First = At;
    In.addToSize(1);
    return true;
  }

  /// `At` is what `find` last returned.
  void erase(acp_ga_t At) {
    if (Before)
      write(Before + offsetof(Node, Next), Found.Next);
    else
      First = Found.Next;
    release(At);
    In.addToSize(-1);
  }

  /// Empties the chain, and appends its nodes to `Taken`.
  void take(core::Vector<acp_ga_t> &Taken) {
    const size_t Former = Taken.size();
    for (; First; First = read<Node>(First).Next)
      Taken.append(First);
    In.addToSize(Former - Taken.size());
  }

  Node Found;

private:
  Part In;
  acp_ga_t Slot, First, Before;
};

/// An iterator of either kind, without its container.
struct Cursor {
  int Part;
  int Slot;
  acp_ga_t At;
  int IsLocal;
};

enum class Scope : bool { Whole, Local };
enum class Insertion : uint8_t { Done, Present, NoRoom };

class Table {
public:
  template <typename Container>
  Table(Container Handle)
      : Directory(Handle.ga), Parts(Handle.num_ranks), Slots(Handle.num_slots) {
    ownerOf(Directory);
  }

  static acp_ga_t create(int Parts, const int *Ranks, int Slots, int Rank);
  void destroy() const;

  Insertion insert(acp_pair_t Entry) const;
  Cursor find(acp_element_t Key) const;
  size_t retrieve(acp_pair_t Entry) const;
  void remove(acp_element_t Key) const;

  size_t size(Scope Of) const;
  Cursor begin(Scope Of) const;
  Cursor end() const { return {Parts, 0, ACP_GA_NULL}; }
  Cursor next(Cursor From) const;

  void clear(Scope Of) const;
  void merge(const Table &From, Scope Of) const;
  void move(const Table &From, Scope Of) const;
  void assign(const Table &From, Scope Of) const;
  void swap(const Table &Other) const;

private:
  struct Range {
    int First;
    int End;
  };
  using Nodes = core::Vector<acp_ga_t>;

  /// The directory's first word says whether part I is on the job's rank I.
  Part part(int Index) const {
    return {read<acp_ga_t>(Directory + (1 + Index) * Word)};
  }
  Range partsIn(Scope Of) const;
  Cursor placeOf(uint64_t Hash) const {
    return {int(Hash % Parts), int(Hash / Parts % Slots)};
  }
  Chain lock(Cursor Place) const {
    return {part(Place.Part), uint64_t(Place.Slot)};
  }
  Cursor firstFrom(Cursor Place) const;
  void take(Scope Of, Nodes &Taken) const;
  void insertCopy(acp_ga_t At) const;
  void adopt(const Nodes &Taken) const;

  acp_ga_t Directory;
  int Parts;
  int Slots;
};

} // namespace

/// FNV-1a, with its high bits folded into the low ones that choose the part.
static uint64_t hashOf(const Fetched &Key) {
  uint64_t Hash = 0xcbf29ce484222325;
  for (size_t Index = 0; Index < Key.size(); ++Index)
    Hash = (Hash ^ uint8_t(Key.data()[Index])) * 0x100000001b3;
  Hash = (Hash ^ Hash >> 32) * 0x9e3779b97f4a7c15;
  return Hash ^ Hash >> 32;
}

static acp_pair_t entryOf(acp_ga_t At) {
  return At ? read<Node>(At).entryAt(At) : acp_pair_t{};
}

[[gnu::noinline]] acp_ga_t Table::create(int Parts, const int *Ranks, int Slots,
                                         int Rank) {
  if (Parts < 1 || Slots < 1)
    refuse("num_ranks is %d and num_slots %d, and both must be at least 1",
           Parts, Slots);
  const int Keeper = jobRankOf(Rank);
  core::GroupBuilder Builder;
  bool IsInOrder = true;
  for (int Index = 0; Index < Parts; ++Index) {
    const int Owner = jobRankOf(Ranks ? Ranks[Index] : Index);
    Builder.append(Owner);
    IsInOrder &= Owner == Index;
  }
  const core::Group Owners = Builder.finish();
  if (const int Twice = core::findRepeated(Owners, platform::rankCount());
      Twice != core::Group::Absent)
    refuse("rank %d is named twice", acpRankOf(Twice));

  core::Vector<uint64_t> Words;
  Words.append(IsInOrder);
  for (int Index = 0; Index < Parts && (Index == 0 || Words.back()); ++Index)
    Words.append(allocate((Slots + size_t(1)) * Word, Owners[Index],
                          /*IsCleared=*/true));
  Owners.release();
  const acp_ga_t Made =
      Words.back() ? allocate(Words.size() * Word, Keeper) : ACP_GA_NULL;
  if (Made)
    write(Made, Words.begin(), Words.size() * Word);
  else
    for (size_t Index = 1; Index < Words.size(); ++Index)
      release(Words[Index]);
  return Made;
}

void Table::destroy() const {
  clear(Scope::Whole);
  for (int Index = 0; Index < Parts; ++Index)
    release(part(Index).Home);
  release(Directory);
}

[[gnu::noinline]] Insertion Table::insert(acp_pair_t Entry) const {
  const Fetched Key(Entry.first), Value(Entry.second);
  const uint64_t Hash = hashOf(Key);
  Chain Held = lock(placeOf(Hash));
  if (Held.find(Key, Hash))
    return Insertion::Present;
  return Held.add(Key, Hash, Value) ? Insertion::Done : Insertion::NoRoom;
}

[[gnu::noinline]] Cursor Table::find(acp_element_t Given) const {
  const Fetched Key(Given);
  const uint64_t Hash = hashOf(Key);
  Cursor Place = placeOf(Hash);
  Place.At = lock(Place).find(Key, Hash);
  return Place.At ? Place : end();
}

size_t Table::retrieve(acp_pair_t Entry) const {
  const Fetched Key(Entry.first);
  const uint64_t Hash = hashOf(Key);
  Chain Held = lock(placeOf(Hash));
  const acp_ga_t At = Held.find(Key, Hash);
  if (!At)
    return 0;
  const acp_element_t Value = Held.Found.entryAt(At).second;
  copy(Entry.second.ga, Value.ga, core::min(Value.size, Entry.second.size));
  return Value.size;
}

[[gnu::noinline]] void Table::remove(acp_element_t Given) const {
  const Fetched Key(Given);
  const uint64_t Hash = hashOf(Key);
  Chain Held = lock(placeOf(Hash));
  if (const acp_ga_t At = Held.find(Key, Hash))
    Held.erase(At);
}

[[gnu::noinline]] Table::Range Table::partsIn(Scope Of) const {
  if (Of == Scope::Whole)
    return {0, Parts};
  const int Self = platform::rank();
  int Index = read<uint64_t>(Directory) ? core::min(Self, Parts) : 0;
  while (Index < Parts && ownerOf(part(Index).Home) != Self)
    ++Index;
  return {Index, core::min(Index + 1, Parts)};
}

[[gnu::noinline]] size_t Table::size(Scope Of) const {
  size_t Size = 0;
  for (auto [Index, End] = partsIn(Of); Index < End; ++Index)
    Size += part(Index).size();
  return Size;
}

[[gnu::noinline]] Cursor Table::firstFrom(Cursor Place) const {
  for (; Place.Part < Parts; ++Place.Part, Place.Slot = 0) {
    const Part Current = part(Place.Part);
    if (Current.size())
      for (; Place.Slot < Slots; ++Place.Slot) {
        Place.At = Current.firstIn(Place.Slot);
        if (Place.At)
          return Place;
      }
    if (Place.IsLocal)
      break;
  }
  return end();
}

Cursor Table::begin(Scope Of) const {
  return firstFrom({partsIn(Of).First, 0, ACP_GA_NULL, Of == Scope::Local});
}

Cursor Table::next(Cursor From) const {
  if (!From.At)
    return From;
  From.At = read<Node>(From.At).Next;
  if (From.At)
    return From;
  ++From.Slot;
  return firstFrom(From);
}

[[gnu::noinline]] void Table::take(Scope Of, Nodes &Taken) const {
  for (auto [Index, End] = partsIn(Of); Index < End; ++Index) {
    const Part Current = part(Index);
    for (int Slot = Current.size() ? 0 : Slots; Slot < Slots; ++Slot)
      if (Current.firstIn(Slot))
        Chain(Current, Slot).take(Taken);
  }
}

void Table::clear(Scope Of) const {
  Nodes Taken;
  take(Of, Taken);
  for (const acp_ga_t At : Taken)
    release(At);
}

void Table::insertCopy(acp_ga_t At) const {
  if (insert(entryOf(At)) == Insertion::NoRoom)
    refuse("a heap has no room for an entry; make it larger with --heap-size");
}

void Table::adopt(const Nodes &Taken) const {
  for (const acp_ga_t At : Taken) {
    insertCopy(At);
    release(At);
  }
}

void Table::merge(const Table &From, Scope Of) const {
  for (Cursor Next = From.begin(Of); Next.At; Next = From.next(Next))
    insertCopy(Next.At);
}

void Table::move(const Table &From, Scope Of) const {
  Nodes Taken;
  From.take(Of, Taken);
  adopt(Taken);
}

void Table::assign(const Table &From, Scope Of) const {
  if (Directory == From.Directory)
    return;
  clear(Scope::Whole);
  merge(From, Of);
}

/// Copies of a handle hold its shape, so the entries change places instead.
void Table::swap(const Table &Other) const {
  Nodes Own;
  take(Scope::Whole, Own);
  move(Other, Scope::Whole);
  Other.adopt(Own);
}

static acp_pair_t pairOf(acp_pair_t Entry) { return Entry; }
static acp_pair_t pairOf(acp_element_t Key) { return {Key, {}}; }

template <typename Iterator, typename Container>
static Iterator iteratorAt(Container Handle, Cursor Place) {
  return {Handle, Place.Part, Place.Slot, Place.At, Place.IsLocal};
}

} // namespace mpi2gpu::acp

using namespace mpi2gpu;
using namespace mpi2gpu::acp;

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define MPI2GPU_SCOPED_FUNCTIONS(K, C, I, Of)                                  \
  void acp_assign##K(C To, C From) {                                           \
    enter(__func__);                                                           \
    Table(To).assign(From, Of);                                                \
  }                                                                            \
  void acp_merge##K(C To, C From) {                                            \
    enter(__func__);                                                           \
    Table(To).merge(From, Of);                                                 \
  }                                                                            \
  void acp_move##K(C To, C From) {                                             \
    enter(__func__);                                                           \
    Table(To).move(From, Of);                                                  \
  }                                                                            \
  void acp_clear##K(C Handle) {                                                \
    enter(__func__);                                                           \
    Table(Handle).clear(Of);                                                   \
  }                                                                            \
  size_t acp_size##K(C Handle) {                                               \
    enter(__func__);                                                           \
    return Table(Handle).size(Of);                                             \
  }                                                                            \
  int acp_empty##K(C Handle) {                                                 \
    enter(__func__);                                                           \
    return Table(Handle).size(Of) == 0;                                        \
  }                                                                            \
  I acp_begin##K(C Handle) {                                                   \
    enter(__func__);                                                           \
    return iteratorAt<I>(Handle, Table(Handle).begin(Of));                     \
  }                                                                            \
  I acp_end##K(C Handle) {                                                     \
    enter(__func__);                                                           \
    return iteratorAt<I>(Handle, Table(Handle).end());                         \
  }

#define MPI2GPU_TABLE_FUNCTIONS(K, C, I, Entry)                                \
  MPI2GPU_SCOPED_FUNCTIONS(_##K, C, I, Scope::Whole)                           \
  MPI2GPU_SCOPED_FUNCTIONS(_local_##K, C, I, Scope::Local)                     \
  C acp_create_##K(int Parts, const int *Ranks, int Slots, int Rank) {         \
    enter(__func__);                                                           \
    return {Table::create(Parts, Ranks, Slots, Rank), uint64_t(Parts),         \
            uint64_t(Slots)};                                                  \
  }                                                                            \
  void acp_destroy_##K(C Handle) {                                             \
    enter(__func__);                                                           \
    Table(Handle).destroy();                                                   \
  }                                                                            \
  void acp_swap_##K(C One, C Other) {                                          \
    enter(__func__);                                                           \
    Table(One).swap(Other);                                                    \
  }                                                                            \
  int acp_insert_##K(C Handle, Entry New) {                                    \
    enter(__func__);                                                           \
    return Table(Handle).insert(pairOf(New)) == Insertion::Done;               \
  }                                                                            \
  I acp_find_##K(C Handle, acp_element_t Key) {                                \
    enter(__func__);                                                           \
    return iteratorAt<I>(Handle, Table(Handle).find(Key));                     \
  }                                                                            \
  void acp_remove_##K(C Handle, acp_element_t Key) {                           \
    enter(__func__);                                                           \
    Table(Handle).remove(Key);                                                 \
  }                                                                            \
  I acp_increment_##K##_it(I It) {                                             \
    enter(__func__);                                                           \
    return iteratorAt<I>(                                                      \
        It.K, Table(It.K).next({It.rank, It.slot, It.elem, It.local}));        \
  }
// NOLINTEND(bugprone-macro-parentheses)

MPI2GPU_TABLE_FUNCTIONS(set, acp_set_t, acp_set_it_t, acp_element_t)
MPI2GPU_TABLE_FUNCTIONS(map, acp_map_t, acp_map_it_t, acp_pair_t)

acp_element_t acp_dereference_set_it(acp_set_it_t It) {
  enter(__func__);
  return entryOf(It.elem).first;
}

acp_pair_t acp_dereference_map_it(acp_map_it_t It) {
  enter(__func__);
  return entryOf(It.elem);
}

size_t acp_retrieve_map(acp_map_t Map, acp_pair_t Entry) {
  enter(__func__);
  return Table(Map).retrieve(Entry);
}
