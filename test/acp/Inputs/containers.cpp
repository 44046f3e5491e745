// containers STEPS: the rank's number is the seed.

#include "../../mpi/Inputs/check.h"

#include <acp.h>
#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <list>
#include <map>
#include <string>

using std::string;

static uint64_t State;
static acp_ga_t Own;
static char *Starter;
static int Steps;

static int below(size_t Bound) {
  State = State * 6364136223846793005 + 1442695040888963407;
  return int((State >> 33) % Bound);
}

/// Mostly short and of few letters, so that equal ones are common.
static string text() {
  string Made(below(8) ? 1 + below(2) : 1 + below(300), 'a');
  for (char &Letter : Made)
    Letter += below(3);
  return Made;
}

static acp_element_t place(const string &Text, size_t Offset = 0) {
  memcpy(Starter + Offset, Text.data(), Text.size());
  return {Own + Offset, Text.size()};
}

static string fetch(acp_element_t From) {
  string Got(From.size, 0);
  const acp_atkey_t Key = acp_register_memory(Got.data(), From.size, 0);
  acp_complete(acp_copy(acp_query_ga(Key, Got.data()), From.ga, From.size, 0));
  acp_unregister_memory(Key);
  return Got;
}

static string contentOf(acp_vector_t Vector) {
  return fetch({acp_dereference(vector_it, acp_begin(vector, Vector)),
                acp_size(vector, Vector)});
}

static string contentOf(acp_deque_t Deque) {
  const acp_pair_t Pieces =
      acp_dereference(deque_it, acp_begin(deque, Deque), SIZE_MAX);
  return fetch(Pieces.first) + fetch(Pieces.second);
}

static void pushFront(acp_vector_t To, acp_element_t New) {
  acp_insert_vector(acp_begin_vector(To), New.ga, New.size);
}
static void pushFront(acp_deque_t To, acp_element_t New) {
  acp_push_front_deque(To, New.ga, New.size);
}
static void popFront(acp_vector_t From, size_t Length) {
  acp_erase_vector(acp_begin_vector(From), Length);
}
static void popFront(acp_deque_t From, size_t Length) {
  acp_pop_front_deque(From, Length);
}

#define TEST_ARRAY(K, InitialSize)                                             \
  static void test_##K() {                                                     \
    acp_##K##_t Ours[2] = {acp_create(K, 5, below(Size)),                      \
                           acp_create(K, 0, below(Size))};                     \
    string Models[2] = {string(InitialSize, '\0')};                            \
    for (int Step = 0; Step < Steps; ++Step) {                                 \
      const int A = below(2), B = below(2);                                    \
      string &Model = Models[A];                                               \
      const string New = text(), Other = Models[B];                            \
      const acp_element_t Placed = place(New);                                 \
      const int At = below(Model.size() + 1),                                  \
                Length = below(Model.size() - At + 1);                         \
      const int First = below(Other.size() + 1),                               \
                Count = below(Other.size() - First + 1) % 200;                 \
      auto It = [&](int Which, int Index) {                                    \
        return acp_advance(K##_it, acp_begin(K, Ours[Which]), Index);          \
      };                                                                       \
      switch (below(14)) {                                                     \
      case 0:                                                                  \
        acp_push_back(K, Ours[A], Placed.ga, Placed.size);                     \
        Model += New;                                                          \
        break;                                                                 \
      case 1:                                                                  \
        pushFront(Ours[A], Placed);                                            \
        Model.insert(0, New);                                                  \
        break;                                                                 \
      case 2:                                                                  \
        acp_pop_back(K, Ours[A], Length);                                      \
        Model.resize(Model.size() - Length);                                   \
        break;                                                                 \
      case 3:                                                                  \
        popFront(Ours[A], Length);                                             \
        Model.erase(0, Length);                                                \
        break;                                                                 \
      case 4:                                                                  \
        acp_erase(K, It(A, At), New.size());                                   \
        Model.erase(At, New.size());                                           \
        break;                                                                 \
      case 5:                                                                  \
        acp_erase_range(K, It(A, At), It(A, At + Length));                     \
        Model.erase(At, Length);                                               \
        break;                                                                 \
      case 6:                                                                  \
        acp_insert_range(K, It(A, At), It(B, First), It(B, First + Count));    \
        Model.insert(At, Other, First, Count);                                 \
        break;                                                                 \
      case 7:                                                                  \
        acp_assign_range(K, Ours[A], It(B, First), It(B, First + Count));      \
        Model.assign(Other, First, Count);                                     \
        break;                                                                 \
      case 8:                                                                  \
        acp_assign(K, Ours[A], Ours[B]);                                       \
        Model = Other;                                                         \
        break;                                                                 \
      case 9:                                                                  \
        acp_swap(K, Ours[A], Ours[B]);                                         \
        Model.swap(Models[B]);                                                 \
        break;                                                                 \
      case 10:                                                                 \
        acp_reserve(K, Ours[A], New.size());                                   \
        EXPECT(acp_capacity(K, Ours[A]) >= New.size());                        \
        break;                                                                 \
      default:                                                                 \
        EXPECT_EQ(acp_insert(K, It(A, At), Placed.ga, Placed.size).index, At); \
        Model.insert(At, New);                                                 \
      }                                                                        \
      EXPECT(contentOf(Ours[A]) == Model && contentOf(Ours[B]) == Models[B]);  \
      EXPECT_EQ(acp_distance(K##_it, It(A, 0), acp_end(K, Ours[A])),           \
                Model.size());                                                 \
      const acp_ga_t Byte = acp_at(K, Ours[A], At);                            \
      EXPECT(size_t(At) < Model.size() ? fetch({Byte, 1})[0] == Model[At]      \
                                       : !Byte);                               \
    }                                                                          \
    acp_clear(K, Ours[0]);                                                     \
    EXPECT(acp_empty(K, Ours[0]));                                             \
    acp_destroy(K, Ours[0]);                                                   \
    acp_destroy(K, Ours[1]);                                                   \
  }
TEST_ARRAY(vector, 5)
TEST_ARRAY(deque, 0)

/// Only the first letters, so that stability shows.
static int compare(acp_element_t One, acp_element_t Other) {
  return fetch(One)[0] - fetch(Other)[0];
}
static bool precedes(const string &One, const string &Other) {
  return One[0] < Other[0];
}

static void expectSame(acp_list_t Ours, const std::list<string> &Model) {
  EXPECT_EQ(acp_size_list(Ours), Model.size());
  EXPECT_EQ(acp_empty_list(Ours), Model.empty());
  acp_list_it_t It = acp_begin_list(Ours);
  EXPECT_EQ(acp_distance_list_it(It, acp_end_list(Ours)), Model.size());
  for (const string &Wanted : Model) {
    EXPECT(fetch(acp_dereference_list_it(It)) == Wanted);
    const acp_list_it_t Next = acp_increment_list_it(It);
    EXPECT_EQ(acp_decrement_list_it(Next).elem, It.elem);
    It = Next;
  }
}

static void testList() {
  acp_list_t Ours[2] = {acp_create_list(below(Size)),
                        acp_create_list(below(Size))};
  std::list<string> Models[2];
  for (int Step = 0; Step < Steps; ++Step) {
    const int A = below(2), B = 1 - A;
    std::list<string> &Model = Models[A], &Other = Models[B];
    const string New = text();
    const acp_element_t Placed = place(New);
    const int At = below(Model.size() + 1), First = below(Other.size() + 1);
    const int End = First + below(Other.size() - First + 1) % 5;
    auto It = [&](int Which, int Index) {
      return acp_advance_list_it(acp_begin_list(Ours[Which]), Index);
    };
    const auto Place = std::next(Model.begin(), At),
               From = std::next(Other.begin(), First),
               To = std::next(Other.begin(), End);
    switch (below(22)) {
    case 0:
      acp_push_back_list(Ours[A], Placed, below(Size));
      Model.push_back(New);
      break;
    case 1:
      acp_push_front_list(Ours[A], Placed, below(Size));
      Model.push_front(New);
      break;
    case 2:
      acp_pop_back_list(Ours[A]);
      if (!Model.empty())
        Model.pop_back();
      break;
    case 3:
      acp_pop_front_list(Ours[A]);
      if (!Model.empty())
        Model.pop_front();
      break;
    case 4:
      if (Place != Model.end()) {
        acp_erase_list(It(A, At));
        Model.erase(Place);
      }
      break;
    case 5:
      acp_erase_range_list(It(B, First), It(B, End));
      Other.erase(From, To);
      break;
    case 6:
      acp_insert_range_list(It(A, At), It(B, First), It(B, End));
      Model.insert(Place, From, To);
      break;
    case 7:
      acp_assign_range_list(Ours[A], It(B, First), It(B, End));
      Model.assign(From, To);
      break;
    case 8:
      acp_assign_list(Ours[A], Ours[B]);
      Model = Other;
      break;
    case 9:
      acp_swap_list(Ours[A], Ours[B]);
      Model.swap(Other);
      break;
    case 10:
      acp_remove_list(Ours[A], Placed);
      Model.remove(New);
      break;
    case 11:
      acp_reverse_list(Ours[A]);
      Model.reverse();
      break;
    case 12:
      acp_unique_list(Ours[A]);
      Model.unique();
      break;
    case 13:
      if (From != Other.end()) {
        acp_splice_list(It(A, At), It(B, First));
        Model.splice(Place, Other, From);
      }
      break;
    case 14:
      acp_splice_range_list(It(A, At), It(B, First), It(B, End));
      Model.splice(Place, Other, From, To);
      break;
    case 15:
      acp_splice_range_list(acp_end_list(Ours[B]), It(B, First), It(B, End));
      Other.splice(Other.end(), Other, From, To);
      break;
    case 16:
      for (int Which : {A, B}) {
        acp_sort_list(Ours[Which], compare);
        Models[Which].sort(precedes);
      }
      acp_merge_list(Ours[A], Ours[B], compare);
      Model.merge(Other, precedes);
      break;
    default:
      EXPECT(fetch(acp_dereference_list_it(
                 acp_insert_list(It(A, At), Placed, below(Size)))) == New);
      Model.insert(Place, New);
    }
    expectSame(Ours[A], Model);
    expectSame(Ours[B], Other);
  }
  acp_clear_list(Ours[0]);
  expectSame(Ours[0], {});
  acp_destroy_list(Ours[0]);
  acp_destroy_list(Ours[1]);
}

/// A set's values are empty.
using Entries = std::map<string, string>;
static acp_pair_t entryAt(acp_map_it_t It) {
  return acp_dereference_map_it(It);
}
static acp_pair_t entryAt(acp_set_it_t It) {
  return {acp_dereference_set_it(It), {}};
}
static int insert(acp_map_t Map, acp_pair_t New) {
  return acp_insert_map(Map, New);
}
static int insert(acp_set_t Set, acp_pair_t New) {
  return acp_insert_set(Set, New.first);
}

#define TEST_TABLE(K, Value)                                                   \
  static void test_##K() {                                                     \
    const int Ranks[] = {(Rank + 1) % Size, Rank};                             \
    acp_##K##_t Ours[2] = {acp_create(K, Size, nullptr, 2, below(Size)),       \
                           acp_create(K, 2, Ranks, 3, Rank)};                  \
    Entries Models[2];                                                         \
    for (int Step = 0; Step < Steps; ++Step) {                                 \
      const int A = below(2), B = 1 - A;                                       \
      Entries &Model = Models[A], &Other = Models[B], Whole, Local;            \
      for (auto It = acp_begin(K, Ours[B]);                                    \
           It.elem != acp_end(K, Ours[B]).elem;                                \
           It = acp_increment(K##_it, It))                                     \
        for (Entries *Into : {&Whole, &Local})                                 \
          if (Into == &Whole || acp_query_rank(It.elem) == Rank)               \
            EXPECT(Into->emplace(fetch(entryAt(It).first),                     \
                                 fetch(entryAt(It).second))                    \
                       .second);                                               \
      size_t Seen = 0;                                                         \
      for (auto It = acp_begin_local_##K(Ours[B]);                             \
           It.elem != acp_end_local_##K(Ours[B]).elem;                         \
           It = acp_increment(K##_it, It))                                     \
        Seen += 1 + !Local.count(fetch(entryAt(It).first));                    \
      EXPECT(Whole == Other && acp_size(K, Ours[B]) == Other.size() &&         \
             acp_empty(K, Ours[B]) == Other.empty());                          \
      EXPECT(Seen == Local.size() && acp_size_local_##K(Ours[B]) == Seen &&    \
             acp_empty_local_##K(Ours[B]) == !Seen);                           \
      auto add = [&](const Entries &More) {                                    \
        Model.insert(More.begin(), More.end());                                \
      };                                                                       \
      auto dropLocal = [&] {                                                   \
        for (auto &Each : Local)                                               \
          Other.erase(Each.first);                                             \
      };                                                                       \
      const string Key = text(), Mapped = Value;                               \
      const acp_pair_t New{place(Key), place(Mapped, 512)};                    \
      EXPECT_EQ(acp_find(K, Ours[A], New.first).elem != ACP_GA_NULL,           \
                Model.count(Key));                                             \
      switch (below(24)) {                                                     \
      case 0:                                                                  \
        acp_assign(K, Ours[A], Ours[B]);                                       \
        Model = Other;                                                         \
        break;                                                                 \
      case 1:                                                                  \
        acp_merge(K, Ours[A], Ours[B]);                                        \
        add(Other);                                                            \
        break;                                                                 \
      case 2:                                                                  \
        acp_move_##K(Ours[A], Ours[B]);                                        \
        add(Other);                                                            \
        Other.clear();                                                         \
        break;                                                                 \
      case 3:                                                                  \
        acp_assign_local_##K(Ours[A], Ours[B]);                                \
        Model = Local;                                                         \
        break;                                                                 \
      case 4:                                                                  \
        acp_merge_local_##K(Ours[A], Ours[B]);                                 \
        add(Local);                                                            \
        break;                                                                 \
      case 5:                                                                  \
        acp_move_local_##K(Ours[A], Ours[B]);                                  \
        add(Local);                                                            \
        dropLocal();                                                           \
        break;                                                                 \
      case 6:                                                                  \
        acp_clear_local_##K(Ours[B]);                                          \
        dropLocal();                                                           \
        break;                                                                 \
      case 7:                                                                  \
        acp_clear(K, Ours[A]);                                                 \
        Model.clear();                                                         \
        break;                                                                 \
      case 8:                                                                  \
        acp_swap(K, Ours[A], Ours[B]);                                         \
        Model.swap(Other);                                                     \
        break;                                                                 \
      case 9:                                                                  \
      case 10:                                                                 \
      case 11:                                                                 \
        acp_remove(K, Ours[A], New.first);                                     \
        Model.erase(Key);                                                      \
        break;                                                                 \
      default:                                                                 \
        EXPECT_EQ(insert(Ours[A], New), Model.emplace(Key, Mapped).second);    \
      }                                                                        \
    }                                                                          \
    acp_destroy(K, Ours[0]);                                                   \
    acp_destroy(K, Ours[1]);                                                   \
  }
TEST_TABLE(set, "")
TEST_TABLE(map, text())

/// All ranks offer the same keys, and exactly one succeeds with each.
static void testCrowd() {
  acp_map_t Map = Rank == 0 ? acp_create_map(Size, nullptr, 2, 0) : acp_map_t{};
  MPI_Bcast(&Map, sizeof Map, MPI_BYTE, 0, WORLD);
  int Wins = 0;
  for (int Number = 0; Number < Steps / 2; ++Number) {
    const acp_element_t Key = place({char(Number), char(Number >> 8)});
    const bool Won =
        acp_insert_map(Map, {Key, place({char(Rank), '!', '?'}, 8)});
    Wins += Won;
    EXPECT_EQ(acp_retrieve_map(Map, {Key, {place("...", 16).ga, 2}}), 3);
    EXPECT((Starter[16] == Rank) == Won && Starter[17] == '!' &&
           Starter[18] == '.');
  }
  EXPECT_EQ(acp_retrieve_map(Map, {place("absent"), {Own, 8}}), 0);
  MPI_Allreduce(MPI_IN_PLACE, &Wins, 1, MPI_INT, MPI_SUM, WORLD);
  EXPECT(Wins == Steps / 2 && acp_size_map(Map) == size_t(Wins));
}

int main(int Count, char **Arguments) {
  beginTest();
  acp_init(&Count, &Arguments);
  Steps = atoi(Arguments[1]);
  State = Rank;
  Own = acp_query_starter_ga(Rank);
  Starter = static_cast<char *>(acp_query_address(Own));
  test_vector();
  test_deque();
  testList();
  test_set();
  test_map();
  testCrowd();
  acp_finalize();
  return endTest();
}
