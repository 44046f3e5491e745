# The simulator uses no LLVM, so that it loads at once. Tests link its objects directly.
add_library(
  mpi2gpu-sim-objects OBJECT
  Device.cpp
  Driver.cpp
  DriverState.cpp
  Error.cpp
  Program.cpp
  Runner.cpp
  Settings.cpp
  Status.cpp
  Instructions/Atomic.cpp
  Instructions/Barrier.cpp
  Instructions/Bits.cpp
  Instructions/Compare.cpp
  Instructions/Control.cpp
  Instructions/Convert.cpp
  Instructions/Exchange.cpp
  Instructions/FloatArithmetic.cpp
  Instructions/Floating.cpp
  Instructions/Instructions.cpp
  Instructions/Integer.cpp
  Instructions/LoadStore.cpp
  Instructions/Move.cpp
  Machine/Access.cpp
  Machine/Execution.cpp
  Machine/Explain.cpp
  Machine/Grid.cpp
  Machine/Ledger.cpp
  Machine/Memory.cpp
  Machine/Parking.cpp
  Machine/Schedule.cpp
  Ptx/Assembler.cpp
  Ptx/Declarations.cpp
  Ptx/Decoder.cpp
  Ptx/Lexer.cpp
  Ptx/Mnemonic.cpp
  Ptx/Parser.cpp
  Ptx/RowAllocator.cpp
  Races/Causality.cpp
  Races/RaceDetector.cpp
  Races/Shadow.cpp)
set_target_properties(
  mpi2gpu-sim-objects PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
# Vectorising for a warp is a wish that not every host can grant.
target_compile_options(mpi2gpu-sim-objects PRIVATE -ffp-contract=off -fno-math-errno
                                                   -Wno-pass-failed)
target_link_libraries(mpi2gpu-sim-objects PUBLIC Threads::Threads)

add_library(mpi2gpu-sim SHARED)
target_link_libraries(mpi2gpu-sim PRIVATE mpi2gpu-sim-objects)
set_target_properties(
  mpi2gpu-sim PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${MPI2GPU_RESOURCE_DIR}
                         LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/Exports.map)
# A live kernel runs the library's code, so it must never be unloaded.
target_link_options(mpi2gpu-sim PRIVATE LINKER:-z,nodelete LINKER:--no-undefined
                    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/Exports.map)
