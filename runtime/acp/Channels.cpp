// A channel is a tag for messages. Its sender picks one that it has not used
// and greets the receiver with it. Greetings arrive in order, which pairs the
// ends of several channels without either rank counting them for each peer.

#include "acp/Setup.h"
#include "core/Mailbox.h"
#include "plan/Activity.h"

namespace mpi2gpu::acp {
namespace {

constexpr int GreetingTag = 0;

class Channel;

struct Request : core::HeapObject {
  enum class Purpose : uint8_t { Send, Receive, Free };

  Purpose Kind;
  /// Null once that has been freed.
  Channel *On;
  Request *Next;
  core::Transfer Message;
};

/// As an activity, it starts the receives that came before the greeting.
class Channel final : public core::HeapObject, plan::Activity {
public:
  Channel(int Peer, bool Sends) : Peer(Peer), Sends(Sends) {
    static uint32_t TagsUsed;
    Greeting.Label = labelWith(GreetingTag);
    Greeting.Data = core::Buffer::of(Tag);
    if (Sends) {
      Tag = TagsUsed++ % INT32_MAX + 1;
      core::startSend(Greeting, Peer);
    } else {
      core::startReceive(Greeting);
    }
  }

  Request *post(Request::Purpose Kind, const core::Buffer &Data) {
    if (IsClosing)
      refuse("the channel is being freed");
    auto *Made = new Request{.Kind = Kind, .On = this};
    IsClosing = Kind == Request::Purpose::Free;
    if (IsClosing)
      return Made;
    if (Sends != (Kind == Request::Purpose::Send))
      refuse("this rank is the channel's %s", Sends ? "sender" : "receiver");
    Made->Message.Data = Data;
    const bool IsFirstEver = !HasCarried;
    HasCarried = true;
    *Last = Made;
    Last = &Made->Next;
    if (Sends || isDone())
      begin(Made->Message);
    else if (IsFirstEver)
      start();
    return Made;
  }

  void finish(Request &Pending) {
    Pending.Message.wait();
    Request **Link = &First;
    while (*Link != &Pending)
      Link = &(*Link)->Next;
    *Link = Pending.Next;
    if (!*Link)
      Last = Link;
  }

  ~Channel() {
    for (Request *Pending = First; Pending; Pending = Pending->Next) {
      Pending->Message.wait();
      Pending->On = nullptr;
    }
    Greeting.wait();
  }

private:
  core::Envelope labelWith(int Which) const {
    return {everyone().context(), Sends ? platform::rank() : Peer, Which};
  }

  void begin(core::Transfer &Message) const {
    Message.Label = labelWith(Tag);
    if (Sends)
      core::startSend(Message, Peer);
    else
      core::startReceive(Message);
  }

  bool advance() override {
    if (!hasEnded(Greeting))
      return false;
    for (Request *Early = First; Early; Early = Early->Next)
      begin(Early->Message);
    return true;
  }

  const int Peer;
  const bool Sends;
  bool HasCarried = false;
  bool IsClosing = false;
  int Tag = GreetingTag;
  core::Transfer Greeting;
  /// The requests that have not been waited for, oldest first.
  Request *First = nullptr;
  Request **Last = &First;
};

} // namespace

static acp_request_t post(acp_ch_t Handle, Request::Purpose Kind,
                          const void *Data = nullptr, size_t Size = 0) {
  if (!Handle)
    refuse("the channel is ACP_CH_NULL");
  if (Size && !Data)
    refuse("the buffer is null");
  return reinterpret_cast<acp_request_t>(
      reinterpret_cast<Channel *>(Handle)->post(
          Kind, core::Buffer::bytes(Data, Size)));
}

static size_t wait(acp_request_t Handle) {
  auto *Pending = reinterpret_cast<Request *>(Handle);
  if (!Pending)
    refuse("the request is ACP_REQUEST_NULL");
  if (Pending->Kind == Request::Purpose::Free)
    delete Pending->On;
  else if (Pending->On)
    Pending->On->finish(*Pending);
  const core::Transfer &Message = Pending->Message;
  const size_t Size = Pending->Kind == Request::Purpose::Receive
                          ? core::min(Message.MessageSize, Message.Data.Size)
                          : Message.Data.Size;
  delete Pending;
  return Size;
}

} // namespace mpi2gpu::acp

using namespace mpi2gpu;
using namespace mpi2gpu::acp;

acp_ch_t acp_create_ch(int Sender, int Receiver) {
  enter(__func__);
  const int From = jobRankOf(Sender), To = jobRankOf(Receiver);
  const bool Sends = From == platform::rank();
  if (Sends == (To == platform::rank()))
    refuse("the sender is %d and the receiver %d; the caller must be exactly "
           "one of them",
           Sender, Receiver);
  return reinterpret_cast<acp_ch_t>(new Channel(Sends ? To : From, Sends));
}

int acp_free_ch(acp_ch_t Handle) {
  enter(__func__);
  wait(post(Handle, Request::Purpose::Free));
  return 0;
}

acp_request_t acp_nbfree_ch(acp_ch_t Handle) {
  enter(__func__);
  return post(Handle, Request::Purpose::Free);
}

acp_request_t acp_nbsend_ch(acp_ch_t Handle, const void *Data, size_t Size) {
  enter(__func__);
  return post(Handle, Request::Purpose::Send, Data, Size);
}

acp_request_t acp_nbrecv_ch(acp_ch_t Handle, void *Data, size_t Size) {
  enter(__func__);
  return post(Handle, Request::Purpose::Receive, Data, Size);
}

size_t acp_wait_ch(acp_request_t Handle) {
  enter(__func__);
  return wait(Handle);
}

int acp_waitall_ch(acp_request_t *Handles, int Count, size_t *Sizes) {
  enter(__func__);
  for (int Index = 0; Index < Count; ++Index) {
    const size_t Size = wait(Handles[Index]);
    if (Sizes)
      Sizes[Index] = Size;
  }
  return 0;
}
