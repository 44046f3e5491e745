#include "host/network/Notes.h"

#include "host/Arithmetic.h"

namespace mpi2gpu::host {

NotePacket::NotePacket(const Note &Packed)
    : PacketHeader{0, abi::Cargo::Padding}, About(Packed.About),
      Rank(Packed.Rank), Value(Packed.Value),
      Length(Packed.Text.copy(Text, LongestText)) {
  Size = roundUp(sizeof *this - LongestText + Length, alignof(PacketHeader));
}

void NoteQueue::push(const Note &New) {
  std::scoped_lock Lock(Mutex);
  size_t Offset = 0;
  do {
    std::string Piece = New.Text.substr(Offset, NotePacket::LongestText);
    Offset += Piece.size();
    Bytes += sizeof(Note) + Piece.size();
    Notes.push_back({New.About, New.Rank, New.Value, std::move(Piece)});
  } while (New.About == Note::Topic::Output && Offset < New.Text.size());
  Pushed.notify_one();
}

void NoteQueue::waitForNote() {
  std::unique_lock Lock(Mutex);
  Pushed.wait(Lock, [&] { return !Notes.empty(); });
}

} // namespace mpi2gpu::host
