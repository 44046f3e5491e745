// A list is a circle of nodes on any ranks, in which the list's own node stands
// for the end. What changes many links reads the nodes into an array first.

#include "acp/Setup.h"

namespace mpi2gpu::acp {
namespace {

/// Followed by the element.
struct Node {
  acp_ga_t Next;
  acp_ga_t Previous;
  /// Of the element, or in the list's own node the number of elements.
  size_t Size;
};

using Comparison = int (*)(acp_element_t, acp_element_t);

/// The elements from one iterator up to another.
struct Elements : core::Vector<acp_element_t> {
  Elements(acp_list_it_t First, acp_list_it_t End);
  explicit Elements(acp_list_t List);
};

} // namespace

static acp_ga_t nodeOf(acp_element_t Element) {
  return Element.ga - sizeof(Node);
}
static acp_ga_t nextOf(acp_ga_t At) { return read<Node>(At).Next; }
static acp_ga_t previousOf(acp_ga_t At) { return read<Node>(At).Previous; }
static acp_list_it_t endOf(acp_list_t List) { return {List, List.ga}; }
static acp_list_it_t beginOf(acp_list_t List) {
  return {List, nextOf(List.ga)};
}

static void link(acp_ga_t First, acp_ga_t Second) {
  write(First + offsetof(Node, Next), Second);
  write(Second + offsetof(Node, Previous), First);
}

static void addToCount(acp_list_t List, ptrdiff_t Change) {
  write(List.ga + offsetof(Node, Size), read<Node>(List.ga).Size + Change);
}

static void checkNotEnd(acp_list_it_t It) {
  if (It.elem == It.list.ga)
    refuse("there is no such element: the list ends before it");
}

[[gnu::noinline]] Elements::Elements(acp_list_it_t First, acp_list_it_t End) {
  if (First.list.ga != End.list.ga)
    refuse("the two iterators belong to different containers");
  while (First.elem != End.elem) {
    checkNotEnd(First);
    const auto Found = read<Node>(First.elem);
    append({First.elem + sizeof(Node), Found.Size});
    First.elem = Found.Next;
  }
}

Elements::Elements(acp_list_t List) : Elements(beginOf(List), endOf(List)) {}

/// Makes these the list's elements, in this order.
[[gnu::noinline]] static void relink(acp_list_t List, const acp_element_t *All,
                                     size_t Count) {
  acp_ga_t Last = List.ga;
  for (size_t Index = 0; Index < Count; Last = nodeOf(All[Index++]))
    link(Last, nodeOf(All[Index]));
  link(Last, List.ga);
  write(List.ga + offsetof(Node, Size), Count);
}

[[gnu::noinline]] static acp_list_it_t insert(acp_list_it_t Before,
                                              acp_element_t From, int Owner) {
  const Fetched Content(From);
  const acp_ga_t Previous = previousOf(Before.elem);
  const acp_ga_t Made = allocateOrRefuse(sizeof(Node) + From.size, Owner);
  write(Made, Node{.Size = From.size});
  write(Made + sizeof(Node), Content.data(), From.size);
  link(Previous, Made);
  link(Made, Before.elem);
  addToCount(Before.list, 1);
  return {Before.list, Made};
}

/// Each copy is made on the rank that has the original.
static acp_list_it_t insertCopies(acp_list_it_t Before, const Elements &From) {
  for (size_t Index = From.size(); Index-- > 0;)
    Before = insert(Before, From[Index], ownerOf(From[Index].ga));
  return Before;
}

[[gnu::noinline]] static acp_list_it_t erase(acp_list_it_t It) {
  checkNotEnd(It);
  const auto Found = read<Node>(It.elem);
  link(Found.Previous, Found.Next);
  addToCount(It.list, -1);
  release(It.elem);
  return {It.list, Found.Next};
}

static void eraseAll(acp_list_t List, const Elements &Unwanted) {
  for (const acp_element_t Each : Unwanted)
    erase({List, nodeOf(Each)});
}

static void assign(acp_list_t List, const Elements &From) {
  const Elements Old(List);
  insertCopies(endOf(List), From);
  eraseAll(List, Old);
}

static void splice(acp_list_it_t Before, acp_list_it_t First,
                   acp_list_it_t End) {
  const Elements Moved(First, End);
  if (Moved.empty() || Before.elem == First.elem)
    return;
  for (const acp_element_t Each : Moved)
    if (nodeOf(Each) == Before.elem)
      refuse("the target lies among the elements that are to move");
  link(previousOf(First.elem), End.elem);
  link(previousOf(Before.elem), First.elem);
  link(nodeOf(Moved.back()), Before.elem);
  addToCount(First.list, -Moved.size());
  addToCount(Before.list, Moved.size());
}

/// Merges the two runs of `From` that meet at `Middle`. It is stable.
[[gnu::noinline]] static void merge(acp_element_t *To,
                                    const acp_element_t *From, size_t Middle,
                                    size_t End, Comparison Compare) {
  for (size_t Left = 0, Right = Middle; Left < Middle || Right < End;) {
    const bool TakesRight =
        Left == Middle || (Right < End && Compare(From[Left], From[Right]) > 0);
    *To++ = From[TakesRight ? Right++ : Left++];
  }
}

static acp_list_it_t advance(acp_list_it_t It, int Steps) {
  for (; Steps > 0 && It.elem != It.list.ga; --Steps)
    It.elem = nextOf(It.elem);
  for (; Steps < 0 && previousOf(It.elem) != It.list.ga; ++Steps)
    It.elem = previousOf(It.elem);
  return It;
}

} // namespace mpi2gpu::acp

using namespace mpi2gpu;
using namespace mpi2gpu::acp;

acp_list_t acp_create_list(int Rank) {
  enter(__func__);
  const acp_ga_t Home = allocate(sizeof(Node), jobRankOf(Rank));
  if (Home)
    write(Home, Node{Home, Home, 0});
  return {Home};
}

void acp_destroy_list(acp_list_t List) {
  enter(__func__);
  for (const acp_element_t Each : Elements(List))
    release(nodeOf(Each));
  release(List.ga);
}

void acp_clear_list(acp_list_t List) {
  enter(__func__);
  eraseAll(List, Elements(List));
}

void acp_assign_list(acp_list_t To, acp_list_t From) {
  enter(__func__);
  assign(To, Elements(From));
}

void acp_assign_range_list(acp_list_t To, acp_list_it_t First,
                           acp_list_it_t End) {
  enter(__func__);
  assign(To, {First, End});
}

void acp_swap_list(acp_list_t One, acp_list_t Other) {
  enter(__func__);
  const Elements Ones(One), Others(Other);
  relink(One, Others.begin(), Others.size());
  relink(Other, Ones.begin(), Ones.size());
}

size_t acp_size_list(acp_list_t List) {
  enter(__func__);
  return read<Node>(List.ga).Size;
}

int acp_empty_list(acp_list_t List) {
  enter(__func__);
  return nextOf(List.ga) == List.ga;
}

acp_list_it_t acp_begin_list(acp_list_t List) {
  enter(__func__);
  return beginOf(List);
}

acp_list_it_t acp_end_list(acp_list_t List) { return endOf(List); }

acp_list_it_t acp_insert_list(acp_list_it_t Before, acp_element_t From,
                              int Rank) {
  enter(__func__);
  return insert(Before, From, jobRankOf(Rank));
}

acp_list_it_t acp_insert_range_list(acp_list_it_t Before, acp_list_it_t First,
                                    acp_list_it_t End) {
  enter(__func__);
  return insertCopies(Before, {First, End});
}

void acp_push_back_list(acp_list_t List, acp_element_t From, int Rank) {
  enter(__func__);
  insert(endOf(List), From, jobRankOf(Rank));
}

void acp_push_front_list(acp_list_t List, acp_element_t From, int Rank) {
  enter(__func__);
  insert(beginOf(List), From, jobRankOf(Rank));
}

acp_list_it_t acp_erase_list(acp_list_it_t It) {
  enter(__func__);
  return erase(It);
}

acp_list_it_t acp_erase_range_list(acp_list_it_t First, acp_list_it_t End) {
  enter(__func__);
  eraseAll(First.list, {First, End});
  return End;
}

void acp_pop_back_list(acp_list_t List) {
  enter(__func__);
  if (const acp_ga_t Last = previousOf(List.ga); Last != List.ga)
    erase({List, Last});
}

void acp_pop_front_list(acp_list_t List) {
  enter(__func__);
  if (const acp_list_it_t First = beginOf(List); First.elem != List.ga)
    erase(First);
}

void acp_remove_list(acp_list_t List, acp_element_t Like) {
  enter(__func__);
  const Fetched Unwanted(Like);
  for (const acp_element_t Each : Elements(List))
    if (Unwanted.equals(Each))
      erase({List, nodeOf(Each)});
}

void acp_unique_list(acp_list_t List) {
  enter(__func__);
  const Elements All(List);
  for (size_t Count = All.size(); Count > 1; --Count)
    if (Fetched(All[Count - 1]).equals(All[Count - 2]))
      erase({List, nodeOf(All[Count - 1])});
}

void acp_reverse_list(acp_list_t List) {
  enter(__func__);
  acp_ga_t At = List.ga;
  do {
    const auto Found = read<Node>(At);
    write(At, Node{Found.Previous, Found.Next, Found.Size});
    At = Found.Next;
  } while (At != List.ga);
}

void acp_sort_list(acp_list_t List, Comparison Compare) {
  enter(__func__);
  const Elements All(List);
  const size_t Count = All.size();
  core::Vector<acp_element_t> Spare;
  Spare.resize(Count);
  acp_element_t *From = All.begin(), *To = Spare.begin();
  for (size_t Run = 1; Run < Count; Run *= 2) {
    for (size_t First = 0; First < Count; First += 2 * Run)
      merge(To + First, From + First, core::min(Run, Count - First),
            core::min(2 * Run, Count - First), Compare);
    acp_element_t *Merged = To;
    To = From;
    From = Merged;
  }
  relink(List, From, Count);
}

void acp_merge_list(acp_list_t To, acp_list_t From, Comparison Compare) {
  enter(__func__);
  if (To.ga == From.ga)
    return;
  Elements All(To);
  const size_t Middle = All.size();
  for (const acp_element_t Each : Elements(From))
    All.append(Each);
  core::Vector<acp_element_t> Merged;
  Merged.resize(All.size());
  merge(Merged.begin(), All.begin(), Middle, All.size(), Compare);
  relink(To, Merged.begin(), Merged.size());
  relink(From, nullptr, 0);
}

void acp_splice_list(acp_list_it_t Before, acp_list_it_t It) {
  enter(__func__);
  splice(Before, It, advance(It, 1));
}

void acp_splice_range_list(acp_list_it_t Before, acp_list_it_t First,
                           acp_list_it_t End) {
  enter(__func__);
  splice(Before, First, End);
}

acp_list_it_t acp_advance_list_it(acp_list_it_t It, int Steps) {
  enter(__func__);
  return advance(It, Steps);
}

acp_list_it_t acp_increment_list_it(acp_list_it_t It) {
  enter(__func__);
  return advance(It, 1);
}

acp_list_it_t acp_decrement_list_it(acp_list_it_t It) {
  enter(__func__);
  return advance(It, -1);
}

int acp_distance_list_it(acp_list_it_t First, acp_list_it_t Last) {
  enter(__func__);
  return Elements(First, Last).size();
}

acp_element_t acp_dereference_list_it(acp_list_it_t It) {
  enter(__func__);
  if (It.elem == It.list.ga)
    return {};
  return {It.elem + sizeof(Node), read<Node>(It.elem).Size};
}
