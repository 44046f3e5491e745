#include "core/Notifications.h"

namespace mpi2gpu::core {
namespace {

struct Delivery {
  Notice Word;
  /// Where the payload goes.
  char *Target;
};

} // namespace

NotificationBoard *NotificationBoard::create(uint32_t Count) {
  const size_t Pages = (size_t(Count) + PageLength - 1) / PageLength;
  const size_t Size = sizeof(NotificationBoard) + Pages * sizeof(Word *);
  auto *Made = static_cast<NotificationBoard *>(platform::allocate(Size));
  if (Made) {
    platform::clear(Made, Size);
    Made->PageCount = Pages;
  }
  return Made;
}

void NotificationBoard::destroy() {
  for (size_t Page = 0; Page < PageCount; ++Page)
    platform::release(pageOf(Page * PageLength).load(Acquire));
  platform::release(this);
}

[[gnu::noinline]] auto NotificationBoard::addPage(uint32_t Id) -> Word * {
  Word *Made = allocateArray<Word>(PageLength), *Found = nullptr;
  platform::clear(Made, PageLength * sizeof(Word));
  if (pageOf(Id).compareExchange(Found, Made, AcquireRelease))
    return Made;
  platform::release(Made);
  return Found;
}

void NotificationBoard::set(uint32_t Id, uint32_t Value) {
  Word *Page = pageOf(Id).load(Acquire);
  (Page ? Page : addPage(Id))[Id % PageLength].store(Value, Release);
}

uint32_t NotificationBoard::findSet(uint32_t First, uint32_t Count) {
  for (uint32_t Id = First, End = First + Count; Id < End;) {
    const uint32_t Stop = Id + min(End - Id, PageLength - Id % PageLength);
    if (const Word *Page = pageOf(Id).load(Acquire))
      for (; Id < Stop; ++Id)
        if (const Word &Each = Page[Id % PageLength];
            Each.load(Relaxed) && Each.load(Acquire))
          return Id;
    Id = Stop;
  }
  return None;
}

uint32_t NotificationBoard::take(uint32_t Id) {
  Word *Page = pageOf(Id).load(Acquire);
  return Page ? Page[Id % PageLength].exchange(0, Acquire) : 0;
}

static void notifyNear(const Notice &Word) {
  Word.Board->set(Word.Id, Word.Value);
  platform::wake(Word.Owner);
}

[[gnu::noinline]] static void deliverFar(char *Remote, const Buffer &Local,
                                         const Notice &Word) {
  far::request(Word.Owner, far::Service::Notification,
               far::Arguments::of(Delivery{Word, Remote}), Local);
}

void notify(const Notice &Word) {
  if (platform::isNear(Word.Owner))
    notifyNear(Word);
  else
    deliverFar(nullptr, {}, Word);
}

void putAndNotify(char *Remote, const Buffer &Local, const Notice &Word) {
  if (!platform::isNear(Word.Owner) && Local.Size < far::ShortestBulk)
    return deliverFar(Remote, Local, Word);
  put(Word.Owner, Buffer::bytes(Remote, Local.Size), Local);
  notify(Word);
}

static void serveDelivery(const far::Packet &Request) {
  const auto [Word, Target] = Request.Given.as<Delivery>();
  if (Request.PayloadSize)
    copy(Buffer::bytes(Target, Request.PayloadSize), Request.payload());
  notifyNear(Word);
}

void openNotifications() {
  far::offer(far::Service::Notification, serveDelivery);
}

} // namespace mpi2gpu::core
