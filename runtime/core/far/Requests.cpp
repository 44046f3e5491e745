#include "core/far/Requests.h"

#include "core/far/Devices.h"

namespace mpi2gpu::core::far {

uint64_t Unconfirmed;
/// Likewise, the devices to which messages have ever gone.
static uint64_t Addressed;
static Batch *CurrentBatch;

/// A payload up to this long is copied, so that its sender need not wait.
constexpr size_t LongestCopied = 256;
/// The most of the heap that one rank's copies may hold.
constexpr size_t CopyAllowance = 16 << 10;
static size_t CopiedSinceConfirming;

static uint64_t bitOf(uint32_t Device) { return uint64_t(1) << Device % 64; }

void includeMessagesTo(int Rank) {
  if (!platform::isNear(Rank))
    Unconfirmed |= bitOf(deviceOf(Rank));
}

/// What advances in the background meanwhile is no part of any batch.
[[gnu::noinline]] static void await(const Parcel &Job) {
  Batch *const Suspended = CurrentBatch;
  CurrentBatch = nullptr;
  Job.wait();
  CurrentBatch = Suspended;
}

[[gnu::noinline]] static void run(uint32_t Device, Service Kind,
                                  const Arguments &Given, const Buffer &Payload,
                                  const Buffer *Answer, Batch *Among) {
  Parcel Alone;
  Parcel &Job = Among ? Among->add(Device) : Alone;
  Job.Store = Transfer::Storage::Parcel;
  Job.Far = Device;
  Job.Data = Answer ? *Answer : Buffer{};
  Job.Owner = platform::rank();
  Job.Done.store(0, Relaxed);
  Job.Kind = Kind;
  Job.IsReleasedOnceSent = false;
  Job.Given = Given;
  Job.Payload = Payload;
  Job.Sender = Answer ? &Job : nullptr;
  Job.Lender = Answer ? nullptr : &Job;
  if (Among)
    return submitQuietly(Job);
  submit(Job);
  await(Job);
}

/// Nobody can count on the effect before a confirmation or a signal, which
/// hurries the courier. So a run of these shares one journey.
[[gnu::noinline]] static void sendCopy(uint32_t Device, Service Kind,
                                       const Arguments &Given,
                                       const Buffer &Payload) {
  Parcel &Job = makeParcel(Device, Kind, Given, Payload.Size);
  copy(Job.Payload, Payload);
  submitQuietly(Job);
  CopiedSinceConfirming += sizeof Job + Payload.Size;
  if (CopiedSinceConfirming >= CopyAllowance)
    confirm();
}

void request(int Owner, Service Kind, const Arguments &Given,
             const Buffer &Payload, const Buffer &Answer) {
  const uint32_t Device = deviceOf(Owner);
  if (!Answer.Size) {
    Unconfirmed |= bitOf(Device);
    if (Payload.Size && Payload.Size <= LongestCopied && !CurrentBatch)
      return sendCopy(Device, Kind, Given, Payload);
  }
  // What the host copies can be overtaken, so nothing may follow it unawaited.
  const bool IsShort = max(Payload.Size, Answer.Size) < ShortestBulk;
  run(Device, Kind, Given, Payload, Answer.Size ? &Answer : nullptr,
      IsShort ? CurrentBatch : nullptr);
}

bool ask(int Owner, Service Kind, const Arguments &Given) {
  bool Yes = false;
  const Buffer Answer = Buffer::of(Yes);
  run(deviceOf(Owner), Kind, Given, {}, &Answer, nullptr);
  return Yes;
}

void confirmSlowly() {
  const uint64_t Devices = Unconfirmed;
  Unconfirmed = 0;
  CopiedSinceConfirming = 0;
  const abi::Launch &Launch = platform::launch();
  const Buffer Nothing{};
  Batch Echoes;
  for (uint32_t Device = 0; Device < Launch.DeviceCount; ++Device)
    if (Devices & bitOf(Device) && Device != Launch.ThisDevice)
      run(Device, Service::Echo, {}, {}, &Nothing,
          Devices & (Devices - 1) ? &Echoes : nullptr);
}

void noteMessageTo(uint32_t Device) { Addressed |= bitOf(Device); }

void confirmMessages() {
  Unconfirmed |= Addressed;
  confirm();
}

Batch::Batch() : Outer(CurrentBatch) { CurrentBatch = this; }

Batch::~Batch() {
  CurrentBatch = Outer;
  if (!Pending)
    return;
  finish();
  platform::release(Pending);
}

Parcel &Batch::add(uint32_t Device) {
  if (!Pending)
    Pending = allocateArray<Parcel>(Capacity);
  if (Count == Capacity)
    finish();
  if (Count && Pending[Count - 1].Far != Device)
    hurry(Pending[Count - 1].Far);
  return Pending[Count++];
}

[[gnu::noinline]] void Batch::finish() {
  hurry(Pending[Count - 1].Far);
  for (; Count > 0; --Count)
    await(Pending[Count - 1]);
}

} // namespace mpi2gpu::core::far
