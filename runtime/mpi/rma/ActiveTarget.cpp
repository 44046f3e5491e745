// Fences, and post, start, complete and wait.
//
// A post is an empty message to each origin, because an origin must tell which
// targets have posted. A completion is a signal, because a target need only
// count them. An origin waits for the posts when it first needs them, so two
// ranks may each start before they post.

#include "mpi/Group.h"
#include "mpi/rma/Window.h"

using namespace mpi2gpu;
using namespace mpi2gpu::mpi;

int MPI_Win_fence(int Assertion, MPI_Win Handle) {
  Window *Win = enter(__func__, Handle);
  if (!Win ||
      !checkAssertion(Assertion, MPI_MODE_NOSTORE | MPI_MODE_NOPUT |
                                     MPI_MODE_NOPRECEDE | MPI_MODE_NOSUCCEED |
                                     MPI_MODE_NOCHECK) ||
      !checkNoAccess(*Win) || !checkNoExposure(*Win))
    return raiseError();
  core::far::confirm();
  Win->Comm->Team.meet({core::Agenda::Barrier});
  Win->Access = Assertion & MPI_MODE_NOSUCCEED ? Epoch::None : Epoch::Fence;
  return MPI_SUCCESS;
}

static const core::Group *findPartners(const Window &Win, MPI_Group Handle) {
  const Group *Found = findGroup(Handle);
  const bool IsGood =
      Found &&
      (core::isSubset(Found->Members, Win.Comm->Team.members()) ||
       reject(MPI_ERR_GROUP, "the group has ranks that the window has not"));
  return IsGood ? &Found->Members : nullptr;
}

static void describePost(core::Transfer &Post, const Window &Win, int Target) {
  Post.Label = {Win.Comm->context(Traffic::User), Target, 0};
  Post.Data = {};
}

int MPI_Win_post(MPI_Group GroupHandle, int Assertion, MPI_Win Handle) {
  Window *Win = enter(__func__, Handle);
  const core::Group *Origins = Win ? findPartners(*Win, GroupHandle) : nullptr;
  if (!Origins ||
      !checkAssertion(Assertion,
                      MPI_MODE_NOCHECK | MPI_MODE_NOSTORE | MPI_MODE_NOPUT) ||
      !checkNoExposure(*Win))
    return raiseError();
  Win->IsExposed = true;
  Win->Origins += Origins->size();
  Win->Posts.resize(Origins->size());
  for (int Index = 0; Index < Origins->size(); ++Index) {
    describePost(Win->Posts[Index], *Win, Win->Comm->rank());
    core::startSend(Win->Posts[Index], (*Origins)[Index]);
  }
  return MPI_SUCCESS;
}

static void awaitPosts(Window &Win) {
  for (const EpochTarget &Target : Win.Targets) {
    core::Transfer Post;
    describePost(Post, Win, Target.Rank);
    core::receive(Post);
  }
  Win.AwaitPosts = nullptr;
}

int MPI_Win_start(MPI_Group GroupHandle, int Assertion, MPI_Win Handle) {
  Window *Win = enter(__func__, Handle);
  const core::Group *Targets = Win ? findPartners(*Win, GroupHandle) : nullptr;
  if (!Targets || !checkAssertion(Assertion, MPI_MODE_NOCHECK) ||
      !checkNoAccess(*Win))
    return raiseError();
  for (int Index = 0; Index < Targets->size(); ++Index)
    Win->Targets.insert({Win->Comm->Team.members().find((*Targets)[Index])});
  Win->Access = Epoch::Start;
  Win->AwaitPosts = awaitPosts;
  return MPI_SUCCESS;
}

int MPI_Win_complete(MPI_Win Handle) {
  Window *Win = enter(__func__, Handle);
  if (!Win)
    return raiseError();
  if (Win->Access != Epoch::Start)
    return leave(reject(MPI_ERR_RMA_SYNC, "no MPI_Win_start has come before"));
  if (Win->AwaitPosts)
    awaitPosts(*Win);
  for (const EpochTarget &Target : Win->Targets)
    Win->Memory[Target.Rank].signalArrival();
  Win->Targets.clear();
  Win->Access = Epoch::None;
  return MPI_SUCCESS;
}

static Window *enterExposed(const char *Name, MPI_Win Handle) {
  Window *Win = enter(Name, Handle);
  const bool IsGood =
      Win && (Win->IsExposed ||
              reject(MPI_ERR_RMA_SYNC, "no MPI_Win_post has come before"));
  return IsGood ? Win : nullptr;
}

static bool tryToEndExposure(Window &Win) {
  if (!Win.own().Control->Arrivals.hasReached(Win.Origins))
    return false;
  // Every post has been received, but word of that may be on its way.
  for (const core::Transfer &Post : Win.Posts)
    if (!Post.isDone())
      return false;
  Win.IsExposed = false;
  return true;
}

int MPI_Win_wait(MPI_Win Handle) {
  Window *Win = enterExposed(__func__, Handle);
  if (!Win)
    return raiseError();
  core::await([&] { return tryToEndExposure(*Win); });
  return MPI_SUCCESS;
}

int MPI_Win_test(MPI_Win Handle, int *Flag) {
  Window *Win = enterExposed(__func__, Handle);
  if (!Win || !checkPointer(Flag, "flag"))
    return raiseError();
  core::poll();
  *Flag = tryToEndExposure(*Win);
  return MPI_SUCCESS;
}
