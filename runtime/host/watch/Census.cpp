#include "host/watch/Census.h"

#include "host/Text.h"
#include "host/services/Request.h"

namespace mpi2gpu::host {

using abi::Position;

std::string packWhereabouts(const abi::Whereabouts &Found) {
  return concat(std::string_view(reinterpret_cast<const char *>(&Found.At),
                                 sizeof Found.At),
                Found.Call ? Found.Call : "", std::string(1, '\0'),
                Found.Site ? Found.Site : "");
}

std::optional<Position> unpackPosition(std::string_view Packed) {
  return RequestReader(Packed).object<Position>();
}

std::string_view Census::keep(std::string_view Text) {
  auto Known = Texts.find(Text);
  return Known != Texts.end() ? *Known : *Texts.emplace(Text).first;
}

void Census::add(std::string_view Packed) {
  std::optional<Position> At = unpackPosition(Packed);
  size_t Middle = Packed.find('\0', sizeof(Position));
  if (!At || Middle == Packed.npos || At->Rank >= size() ||
      At->Is > Position::State::Ended ||
      At->Way > Position::Direction::Outgoing ||
      (At->Peer != Position::Any && static_cast<uint32_t>(At->Peer) >= size()))
    return;
  Entries[At->Rank] = {*At, keep(Packed.substr(0, Middle).substr(sizeof *At)),
                       keep(Packed.substr(Middle + 1))};
}

} // namespace mpi2gpu::host
