#include "Simulator/Instructions/Instructions.h"

namespace mpi2gpu::sim {

void decodeInstruction(Decoder &D, Mnemonic &Name) {
  struct Decoders {
    decltype(Opcode::Decode) ForFloats, ForOthers;
  };
  // Never destroyed, since the process may exit while another thread loads.
  [[clang::no_destroy]] static const auto Known = [] {
    std::unordered_map<std::string_view, Decoders> Table;
    for (Family Each :
         {AtomicOpcodes, BarrierOpcodes, BitOpcodes, CompareOpcodes,
          ControlOpcodes, ConvertOpcodes, ExchangeOpcodes, IntegerOpcodes,
          LoadStoreOpcodes, MoveOpcodes})
      for (auto [Text, Decode] : Each)
        Table[Text] = {Decode, Decode};
    for (auto [Text, Decode] : FloatOpcodes)
      Table[Text].ForFloats = Decode;
    return Table;
  }();

  auto Found = Known.find(Name.name());
  Name.require(Found != Known.end());
  auto *Decode =
      Name.isOnFloats() ? Found->second.ForFloats : Found->second.ForOthers;
  Name.require(Decode);
  Decode(D, Name);
}

} // namespace mpi2gpu::sim
