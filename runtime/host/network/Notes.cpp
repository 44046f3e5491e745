#include "host/network/Notes.h"

#include "host/Arithmetic.h"

#include <unistd.h>

namespace mpi2gpu::host {

NotePacket::NotePacket(const Note &Packed)
    : PacketHeader{0, abi::Cargo::Padding}, About(Packed.About),
      Rank(Packed.Rank), Value(Packed.Value),
      Length(Packed.Text.copy(Text, LongestText)) {
  Size = roundUp(sizeof *this - LongestText + Length, alignof(PacketHeader));
}

std::optional<Note> NotePacket::unpack(std::string_view Bytes) {
  constexpr size_t HeadSize = sizeof(NotePacket) - LongestText;
  const auto *Packet = reinterpret_cast<const NotePacket *>(Bytes.data());
  if (Bytes.size() < HeadSize || Packet->Length > Bytes.size() - HeadSize ||
      (Packet->About == Note::Topic::Output && Packet->Value != STDOUT_FILENO &&
       Packet->Value != STDERR_FILENO))
    return std::nullopt;
  return Note{Packet->About, Packet->Rank, Packet->Value,
              std::string(Bytes.substr(HeadSize, Packet->Length))};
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
