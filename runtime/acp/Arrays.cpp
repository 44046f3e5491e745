// Vectors and deques. Both are a ring of bytes, and in a vector the ring always
// starts at its first byte.

#include "acp/Setup.h"

namespace mpi2gpu::acp {
namespace {

/// What a container's own address leads to.
struct Header {
  acp_ga_t Data;
  size_t Start;
  size_t Size;
  size_t Capacity;
};

/// Iterators have an `int`.
constexpr size_t Longest = INT32_MAX;

/// A local copy of the header, which each change writes back.
class Ring : public Header {
public:
  explicit Ring(acp_ga_t Home) : Header(read<Header>(Home)), Home(Home) {}

  static acp_ga_t create(size_t Size, size_t Capacity, int Owner) {
    const acp_ga_t Home =
        Capacity <= Longest ? allocate(sizeof(Header), Owner) : 0;
    const acp_ga_t Data =
        Home && Capacity ? allocate(Capacity, Owner, /*IsCleared=*/Size) : 0;
    if (!Home || (Capacity && !Data)) {
      release(Home);
      return ACP_GA_NULL;
    }
    write(Home, Header{Data, 0, Size, Capacity});
    return Home;
  }

  void destroy() const {
    release(Data);
    release(Home);
  }

  void swap(const Ring &Other) const {
    write<Header>(Home, Other);
    write<Header>(Other.Home, *this);
  }

  /// Where the bytes are, as far as there are any.
  acp_pair_t piecesAt(size_t Index, size_t Length) const {
    if (Index >= Size)
      return {};
    Length = core::min(Length, Size - Index);
    const size_t Offset = (Start + Index) % Capacity;
    const size_t Head = core::min(Length, Capacity - Offset);
    return {{Data + Offset, Head},
            {Head < Length ? Data : ACP_GA_NULL, Length - Head}};
  }

  /// A local copy of the bytes from `First` up to `End`.
  core::Buffer load(size_t First, size_t End, core::Scratch &Room) const {
    checkRange(First, End);
    const core::Buffer Copy = Room.bytes(End - First);
    const auto [Head, Tail] = piecesAt(First, Copy.Size);
    read(Copy.Address, Head.ga, Head.size);
    read(Copy.Address + Head.size, Tail.ga, Tail.size);
    return Copy;
  }

  [[gnu::noinline]] void reserve(size_t Wanted) {
    if (Wanted <= Capacity)
      return;
    if (Wanted > Longest)
      refuse("%zu bytes are more than the %zu that the container can hold",
             Wanted, Longest);
    const acp_ga_t Larger = allocateOrRefuse(Wanted, ownerOf(Home));
    const auto [Head, Tail] = piecesAt(0, Size);
    copy(Larger, Head.ga, Head.size);
    copy(Larger + Head.size, Tail.ga, Tail.size);
    release(Data);
    static_cast<Header &>(*this) = {Larger, 0, Size, Wanted};
    save();
  }

  /// Puts `New` in place of the bytes from `First` up to `End`. `MayTurn` lets
  /// a change at the front leave the rest where it is.
  [[gnu::noinline]] void replace(size_t First, size_t End,
                                 const core::Buffer &New, bool MayTurn) {
    checkRange(First, End);
    const size_t NewSize = Size - (End - First) + New.Size;
    if (NewSize > Capacity)
      reserve(core::max(NewSize, core::min(2 * Capacity, Longest)));
    core::Scratch Room;
    core::Buffer Rest{};
    if (MayTurn && First == 0 && Capacity)
      Start = (Start + End + Capacity - New.Size) % Capacity;
    else if (End < Size)
      Rest = load(End, Size, Room);
    Size = NewSize;
    store(First, New);
    store(First + New.Size, Rest);
    save();
  }

private:
  void checkRange(size_t First, size_t End) const {
    if (First > End || End > Size)
      refuse("positions %ld to %ld are not within the container's %zu bytes",
             long(First), long(End), Size);
  }

  void store(size_t Index, const core::Buffer &Bytes) const {
    const auto [Head, Tail] = piecesAt(Index, Bytes.Size);
    write(Head.ga, Bytes.Address, Head.size);
    write(Tail.ga, Bytes.Address + Head.size, Tail.size);
  }

  void save() const { write<Header>(Home, *this); }

  acp_ga_t Home;
};

/// An iterator of either kind.
struct Position {
  Position(acp_vector_it_t It) : Home(It.vector.ga), Index(It.index) {}
  Position(acp_deque_it_t It) : Home(It.deque.ga), Index(It.index) {}

  acp_ga_t Home;
  int Index;
};

} // namespace

static void checkSameContainer(Position One, Position Other) {
  if (One.Home != Other.Home)
    refuse("the two iterators belong to different containers");
}

static core::Buffer load(Position First, Position End, core::Scratch &Room) {
  checkSameContainer(First, End);
  return Ring(First.Home).load(First.Index, End.Index, Room);
}

static void insert(Ring Into, size_t Index, acp_element_t From, bool MayTurn) {
  const Fetched New(From);
  Into.replace(Index, Index, core::Buffer::bytes(New.data(), New.size()),
               MayTurn);
}

/// Erases as many of the bytes as there are.
static void erase(Ring From, size_t Index, size_t Length, bool MayTurn) {
  From.replace(Index, Index + core::min(Length, From.Size - Index), {},
               MayTurn);
}

} // namespace mpi2gpu::acp

using namespace mpi2gpu;
using namespace mpi2gpu::acp;

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define MPI2GPU_ARRAY_FUNCTIONS(K, C, I, IsDeque)                              \
  C acp_create##K(size_t Size, int Rank) {                                     \
    enter(__func__);                                                           \
    return {Ring::create(IsDeque ? 0 : Size, Size, jobRankOf(Rank))};          \
  }                                                                            \
  void acp_destroy##K(C Array) {                                               \
    enter(__func__);                                                           \
    Ring(Array.ga).destroy();                                                  \
  }                                                                            \
  void acp_swap##K(C One, C Other) {                                           \
    enter(__func__);                                                           \
    Ring(One.ga).swap(Ring(Other.ga));                                         \
  }                                                                            \
  size_t acp_size##K(C Array) {                                                \
    enter(__func__);                                                           \
    return Ring(Array.ga).Size;                                                \
  }                                                                            \
  int acp_empty##K(C Array) {                                                  \
    enter(__func__);                                                           \
    return Ring(Array.ga).Size == 0;                                           \
  }                                                                            \
  size_t acp_capacity##K(C Array) {                                            \
    enter(__func__);                                                           \
    return Ring(Array.ga).Capacity;                                            \
  }                                                                            \
  void acp_reserve##K(C Array, size_t Size) {                                  \
    enter(__func__);                                                           \
    Ring(Array.ga).reserve(Size);                                              \
  }                                                                            \
  acp_ga_t acp_at##K(C Array, int Index) {                                     \
    enter(__func__);                                                           \
    return Ring(Array.ga).piecesAt(Index, 1).first.ga;                         \
  }                                                                            \
  I acp_begin##K(C Array) { return {Array, 0}; }                               \
  I acp_end##K(C Array) {                                                      \
    enter(__func__);                                                           \
    return {Array, int(Ring(Array.ga).Size)};                                  \
  }                                                                            \
  I acp_advance##K##_it(I It, int Steps) {                                     \
    It.index += Steps;                                                         \
    return It;                                                                 \
  }                                                                            \
  int acp_distance##K##_it(I First, I Last) {                                  \
    enter(__func__);                                                           \
    checkSameContainer(First, Last);                                           \
    return Last.index - First.index;                                           \
  }                                                                            \
  void acp_clear##K(C Array) {                                                 \
    enter(__func__);                                                           \
    erase(Ring(Array.ga), 0, SIZE_MAX, IsDeque);                               \
  }                                                                            \
  void acp_assign##K(C To, C From) {                                           \
    enter(__func__);                                                           \
    core::Scratch Room;                                                        \
    Ring Source(From.ga), Target(To.ga);                                       \
    Target.replace(0, Target.Size, Source.load(0, Source.Size, Room),          \
                   IsDeque);                                                   \
  }                                                                            \
  void acp_assign_range##K(C To, I First, I End) {                             \
    enter(__func__);                                                           \
    core::Scratch Room;                                                        \
    Ring Target(To.ga);                                                        \
    Target.replace(0, Target.Size, load(First, End, Room), IsDeque);           \
  }                                                                            \
  I acp_insert##K(I It, acp_ga_t From, size_t Size) {                          \
    enter(__func__);                                                           \
    insert(Ring(Position(It).Home), It.index, {From, Size}, IsDeque);          \
    return It;                                                                 \
  }                                                                            \
  I acp_insert_range##K(I It, I First, I End) {                                \
    enter(__func__);                                                           \
    core::Scratch Room;                                                        \
    Ring(Position(It).Home)                                                    \
        .replace(It.index, It.index, load(First, End, Room), IsDeque);         \
    return It;                                                                 \
  }                                                                            \
  I acp_erase##K(I It, size_t Size) {                                          \
    enter(__func__);                                                           \
    erase(Ring(Position(It).Home), It.index, Size, IsDeque);                   \
    return It;                                                                 \
  }                                                                            \
  I acp_erase_range##K(I First, I End) {                                       \
    enter(__func__);                                                           \
    checkSameContainer(First, End);                                            \
    Ring(Position(First).Home).replace(First.index, End.index, {}, IsDeque);   \
    return First;                                                              \
  }                                                                            \
  void acp_push_back##K(C Array, acp_ga_t From, size_t Size) {                 \
    enter(__func__);                                                           \
    const Ring Target(Array.ga);                                               \
    insert(Target, Target.Size, {From, Size}, IsDeque);                        \
  }                                                                            \
  void acp_pop_back##K(C Array, size_t Size) {                                 \
    enter(__func__);                                                           \
    const Ring Target(Array.ga);                                               \
    erase(Target, Target.Size - core::min(Size, Target.Size), Size, IsDeque);  \
  }
// NOLINTEND(bugprone-macro-parentheses)

MPI2GPU_ARRAY_FUNCTIONS(_vector, acp_vector_t, acp_vector_it_t, false)
MPI2GPU_ARRAY_FUNCTIONS(_deque, acp_deque_t, acp_deque_it_t, true)

acp_ga_t acp_dereference_vector_it(acp_vector_it_t It) {
  enter(__func__);
  return Ring(It.vector.ga).piecesAt(It.index, 1).first.ga;
}

acp_pair_t acp_dereference_deque_it(acp_deque_it_t It, size_t Size) {
  enter(__func__);
  return Ring(It.deque.ga).piecesAt(It.index, Size);
}

void acp_push_front_deque(acp_deque_t Deque, acp_ga_t From, size_t Size) {
  enter(__func__);
  insert(Ring(Deque.ga), 0, {From, Size}, /*MayTurn=*/true);
}

void acp_pop_front_deque(acp_deque_t Deque, size_t Size) {
  enter(__func__);
  erase(Ring(Deque.ga), 0, Size, /*MayTurn=*/true);
}
