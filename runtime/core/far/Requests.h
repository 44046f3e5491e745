// What a rank asks of the courier on another rank's device. A rank's requests
// to one device are served in order.

#ifndef MPI2GPU_CORE_FAR_REQUESTS_H
#define MPI2GPU_CORE_FAR_REQUESTS_H

#include "core/far/Courier.h"

namespace mpi2gpu::core::far {

/// Returns when the answer is in `Answer`. If that is empty none is expected,
/// and it returns when `Payload` has left or has been copied.
void request(int Owner, Service Kind, const Arguments &Given,
             const Buffer &Payload = {}, const Buffer &Answer = {});

/// A request that is answered with yes or no.
bool ask(int Owner, Service Kind, const Arguments &Given);

/// Makes `confirm` also cover the messages sent so far to the rank's device.
void includeMessagesTo(int Rank);

/// A bit for each device, modulo 64, that may not have served all requests.
extern uint64_t Unconfirmed;
void confirmSlowly();

/// Waits until all requests have been served.
inline void confirm() {
  if (Unconfirmed)
    confirmSlowly();
}

void noteMessageTo(uint32_t Device);
/// Waits until every message that this rank has sent is in its mailbox.
void confirmMessages();

/// While a batch lasts, a short request returns at once, and its buffers stay
/// in use until the batch ends. So many share one journey.
class Batch : Immovable {
public:
  Batch();
  ~Batch();

  /// Room for a request that is about to be submitted quietly.
  Parcel &add(uint32_t Device);

private:
  static constexpr size_t Capacity = 128;

  void finish();

  Batch *Outer;
  Parcel *Pending = nullptr;
  size_t Count = 0;
};

} // namespace mpi2gpu::core::far

#endif
