#include "gaspi/Groups.h"

using namespace mpi2gpu;
using namespace mpi2gpu::gaspi;

namespace {

struct Group : core::HeapObject {
  explicit Group(const core::Group &Members) : Members(Members) {}
  ~Group() {
    delete Meetings;
    Members.release();
  }

  /// In rising order.
  core::Group Members;
  /// Exists from the first attempt to commit.
  Meeting *Meetings = nullptr;
  bool IsCommitted = false;
};

} // namespace

/// By id. A deleted one is null.
[[clang::no_destroy]] static core::Vector<Group *> Groups;

void gaspi::openGroups(const core::Group &Everybody) {
  auto *All = new Group(Everybody.retained());
  All->Meetings = new Meeting(All->Members);
  All->IsCommitted = true;
  Groups.append(All);
}

void gaspi::closeGroups() {
  for (Group *Each : Groups)
    delete Each;
  Groups.resize(0);
}

static Group *findGroup(gaspi_group_t Id) {
  return require(Id < Groups.size() && Groups[Id], GASPI_ERR_INV_GROUP)
             ? Groups[Id]
             : nullptr;
}

static Group *enterGroup(const char *Name, gaspi_group_t Id) {
  return enter(Name) ? findGroup(Id) : nullptr;
}

Meeting *gaspi::meetingOf(gaspi_group_t Id) {
  Group *Found = findGroup(Id);
  return Found && require(Found->IsCommitted, GASPI_ERR_INV_GROUP)
             ? Found->Meetings
             : nullptr;
}

gaspi_return_t gaspi_group_create(gaspi_group_t *Id) {
  size_t Free = 0;
  while (Free < Groups.size() && Groups[Free])
    ++Free;
  if (!enter(__func__) ||
      !require(Free < Config.group_max, GASPI_ERR_MANY_GRP) || !give(Id, Free))
    return LastFailure;
  Groups.resize(core::max(Groups.size(), Free + 1));
  Groups[Free] = new Group(core::Group({0, 1, 0}));
  return GASPI_SUCCESS;
}

static int countBelow(const core::Group &Members, int Rank) {
  int Low = 0;
  for (int High = Members.size(); Low < High;) {
    const int Middle = (Low + High) / 2;
    if (Members[Middle] < Rank)
      Low = Middle + 1;
    else
      High = Middle;
  }
  return Low;
}

gaspi_return_t gaspi_group_add(gaspi_group_t Id, gaspi_rank_t Rank) {
  Group *Found = enterGroup(__func__, Id);
  if (!Found || !require(!Found->Meetings, GASPI_ERR_INV_GROUP) ||
      !checkRank(Rank))
    return LastFailure;
  const core::Group Former = Found->Members;
  const int Place = countBelow(Former, Rank);
  if (Place < Former.size() && Former[Place] == int(Rank))
    return GASPI_ERR_INV_RANK;
  core::GroupBuilder Larger;
  Larger.appendPicked(Former, {0, 1, Place});
  Larger.append(Rank);
  Larger.appendPicked(Former, {Place, 1, Former.size() - Place});
  Found->Members = Larger.finish();
  Former.release();
  return GASPI_SUCCESS;
}

gaspi_return_t gaspi_group_commit(gaspi_group_t Id, gaspi_timeout_t Timeout) {
  Group *Found = enterGroup(__func__, Id);
  if (!Found ||
      !require(Found->Members.find(platform::rank()) != core::Group::Absent,
               GASPI_ERR_INV_GROUP))
    return LastFailure;
  if (!Found->Meetings)
    Found->Meetings = new Meeting(Found->Members);
  if (!Found->IsCommitted)
    Found->IsCommitted = Found->Meetings->attend(Business::Commit, Timeout);
  return leave(Found->IsCommitted);
}

gaspi_return_t gaspi_group_delete(gaspi_group_t Id) {
  Group *Found = enterGroup(__func__, Id);
  if (!Found || !require(Id != GASPI_GROUP_ALL, GASPI_ERR_INV_GROUP))
    return LastFailure;
  delete Found;
  Groups[Id] = nullptr;
  return GASPI_SUCCESS;
}

gaspi_return_t gaspi_group_num(gaspi_number_t *Count) {
  gaspi_number_t Live = 0;
  for (const Group *Each : Groups)
    Live += Each != nullptr;
  return leave(enter(__func__) && give(Count, Live));
}

gaspi_return_t gaspi_group_size(gaspi_group_t Id, gaspi_number_t *Size) {
  const Group *Found = enterGroup(__func__, Id);
  return leave(Found && give(Size, Found->Members.size()));
}

gaspi_return_t gaspi_group_ranks(gaspi_group_t Id, gaspi_rank_t *Ranks) {
  const Group *Found = enterGroup(__func__, Id);
  if (!Found || !checkPointers(Ranks))
    return LastFailure;
  for (int Index = 0; Index < Found->Members.size(); ++Index)
    Ranks[Index] = Found->Members[Index];
  return GASPI_SUCCESS;
}
